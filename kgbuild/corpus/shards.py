"""Cutting documents into shards, the units of parallel work and of caching."""

import hashlib
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import polars as pl

from kgbuild.corpus.documents import Document
from kgbuild.parsing import Parse

_SHARD_CHARACTERS = 160_000  # On average. The parser is efficient from about half of this.
_PARAGRAPH = re.compile(r"\S(?:.|\n(?![ \t\r]*\n))*")


@dataclass
class Shard:
    """Paragraphs without line breaks, each with its document and its offset there."""

    texts: list[str] = field(default_factory=list)
    places: list[tuple[str, int]] = field(default_factory=list)

    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()

    def sentences(self, parse: Parse) -> pl.DataFrame:
        """Each sentence's `text`, and its `source` as evidence cites it."""
        rows = []
        for start, end in zip(parse.bounds, parse.bounds[1:], strict=False):
            document, offset = self.places[parse.paragraphs[start]]
            first, last = parse.span(start, end)
            rows.append((parse.text(start, end), f"{document}#char={offset + first},{offset + last}"))
        return pl.DataFrame(rows, schema={"text": pl.String, "source": pl.String}, orient="row")


def make_shards(documents: Iterable[Document]) -> Iterator[Shard]:
    """Shards that end where a document's own content says, so that an edit leaves the other shards alone."""
    shard = Shard()
    for document in documents:
        for paragraph in _PARAGRAPH.finditer(document.text):
            shard.texts.append(" ".join(paragraph[0].split()))
            shard.places.append((document.source, paragraph.start()))
        if zlib.crc32(document.text.encode()) % _SHARD_CHARACTERS < len(document.text):
            yield shard
            shard = Shard()
    if shard.texts:
        yield shard
