"""Gathering paragraphs into shards, the units of parallel work and of caching."""

import hashlib
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby

import polars as pl

from kgbuild.corpus.documents import Document
from kgbuild.corpus.paragraphs import Paragraph
from kgbuild.corpus.repeats import distinct_paragraphs
from kgbuild.parsing.parse import SCHEMA, Parse

# The parser is efficient from about this many characters. Shards have twice as many on average.
MIN_CHARACTERS = 80_000
MAX_CHARACTERS = 4 * MIN_CHARACTERS


@dataclass(frozen=True)
class Shard:
    """Consecutive paragraphs. Either all of them come with a parse, or none does."""

    paragraphs: list[Paragraph]

    @property
    def texts(self) -> list[str]:
        return [paragraph.text for paragraph in self.paragraphs]

    @cached_property
    def digest(self) -> str:
        """Changes with the texts and their given parses, but not with where they come from."""
        tokens = [paragraph.tokens for paragraph in self.paragraphs if paragraph.tokens]
        return _digest("\n".join([*self.texts, repr(tokens)]))

    def places_digest(self) -> str:
        """Changes with where the texts come from."""
        pages = {paragraph.source: paragraph.pages for paragraph in self.paragraphs}
        return _digest(repr([pages, [(p.source, p.anchors) for p in self.paragraphs]]))

    def given_tokens(self) -> pl.DataFrame | None:
        """The parse that came with the paragraphs, if any, in the form of `parse.SCHEMA`."""
        starts = accumulate((len(paragraph.tokens) for paragraph in self.paragraphs), initial=0)
        rows = [
            (token.word, token.tag, token.dep, start + token.head, token.offset, number, index == 0)
            for number, (paragraph, start) in enumerate(zip(self.paragraphs, starts, strict=False))
            for index, token in enumerate(paragraph.tokens)
        ]
        return pl.DataFrame(rows, schema=SCHEMA, orient="row") if rows else None

    def sentences(self, parse: Parse) -> pl.DataFrame:
        """Each sentence's `text`, and its `source` as evidence cites it."""
        rows = []
        for start, end in zip(parse.bounds, parse.bounds[1:], strict=False):
            paragraph = self.paragraphs[parse.paragraphs[start]]
            first, last = parse.span(start, end)
            rows.append((paragraph.text[first:last], paragraph.cite(first, last)))
        return pl.DataFrame(rows, schema={"text": pl.String, "source": pl.String}, orient="row")


def make_shards(documents: Iterable[Document]) -> Iterator[Shard]:
    """The documents' paragraphs in shards, with what is repeated only the first time."""
    for _, paragraphs in groupby(distinct_paragraphs(documents), key=lambda paragraph: not paragraph.tokens):
        yield from map(Shard, _chunks(paragraphs))


def _chunks(paragraphs: Iterable[Paragraph]) -> Iterator[list[Paragraph]]:
    """Cut after each paragraph whose checksum is the lowest within `MIN_CHARACTERS` on both sides.

    A cut depends only on the text near it, so an edit leaves all but the nearest shards as they were.
    """
    held: deque[tuple[int, Paragraph]] = deque()
    lowest: deque[tuple[int, int]] = deque()
    start = position = previous = 0
    cut = None

    def take(end: int) -> list[Paragraph]:
        return [held.popleft()[1] for _ in range(sum(place <= end for place, _ in held))]

    for paragraph in paragraphs:
        position += len(paragraph.text) + 1
        held.append((position, paragraph))
        # The previous paragraph takes part, so that a heading's checksum differs from place to place.
        checksum = zlib.crc32(paragraph.text.encode())
        rank, previous = checksum ^ (previous * 31 & 0xFFFFFFFF), checksum
        if cut is not None and position - cut > MIN_CHARACTERS:
            yield take(cut)
            start, cut = cut, None
        if position - start > MAX_CHARACTERS:
            start += MAX_CHARACTERS // 2
            yield take(start)
        while lowest and position - lowest[0][0] > MIN_CHARACTERS:
            lowest.popleft()
        while lowest and lowest[-1][1] > rank:
            lowest.pop()
        if not lowest and position - start > MIN_CHARACTERS:
            cut = position
        lowest.append((position, rank))
    yield take(position)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
