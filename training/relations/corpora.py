"""The corpora that the relation models may learn from, as paragraphs and parses."""

import json
import lzma
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import polars as pl

SHARED = Path(__file__).parents[3] / "shared" / "data"
CORPORA = ("openstax-physical-science", "wikipedia-3", "wikipedia-4", "wikipedia-5")
_BATCH = 400


class Paragraph(NamedTuple):
    corpus: str
    document: str
    offset: int
    text: str


def paragraphs(corpus: str) -> Iterator[Paragraph]:
    """The paragraphs that can be parsed as they stand, so that their offsets hold in the document."""
    with lzma.open(SHARED / "corpora" / f"{corpus}.jsonl.xz", "rt", encoding="utf-8") as file:
        for record in map(json.loads, file):
            offset = 0
            for text in record["text"].split("\n\n"):
                if text and text == " ".join(text.split()):
                    yield Paragraph(corpus, record["id"], offset, text)
                offset += len(text) + 2


def parse_tables(corpus: str, cache: Path) -> Iterator[tuple[list[Paragraph], pl.DataFrame]]:
    """The corpus in batches, each parsed once and then kept in the folder `cache`."""
    cache.mkdir(parents=True, exist_ok=True)
    found = list(paragraphs(corpus))
    for start in range(0, len(found), _BATCH):
        batch, path = found[start : start + _BATCH], cache / f"{corpus}-{start}.parquet"
        texts = [paragraph.text for paragraph in batch]
        if not path.exists():
            from kgbuild.parsing.parser import load_parser

            load_parser().table(texts).write_parquet(path)
        yield batch, pl.read_parquet(path)
