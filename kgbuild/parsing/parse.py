"""The parse of many paragraphs, as parallel lists with one item per token."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kgbuild.parsing.lemmas import lemma

SCHEMA = pl.Schema(
    {
        "word": pl.String,
        "tag": pl.String,
        "dep": pl.String,
        "head": pl.Int32,
        "offset": pl.Int32,
        "paragraph": pl.Int32,
        "first": pl.Boolean,
    }
)
"""A parse as a table, the form in which it is cached. `first` marks the first token of a sentence."""


@dataclass
class Parse:
    """Tokens with Penn Treebank tags and spaCy's English dependency labels.

    `heads` holds token numbers, and a root is its own head. `offsets` count characters from the start of
    the token's paragraph. Sentence `s` has the tokens from `bounds[s]` up to `bounds[s + 1]`.
    """

    texts: Sequence[str]
    words: list[str]
    tags: list[str]
    deps: list[str]
    heads: list[int]
    offsets: list[int]
    paragraphs: list[int]
    bounds: list[int]

    @classmethod
    def from_table(cls, texts: Sequence[str], table: pl.DataFrame) -> "Parse":
        words, tags, deps, heads, offsets, paragraphs = (c.to_list() for c in table.drop("first"))
        bounds = [*np.flatnonzero(table["first"].to_numpy()).tolist(), len(table)]
        return cls(texts, words, tags, deps, heads, offsets, paragraphs, bounds)

    @cached_property
    def lowers(self) -> list[str]:
        return list(map(str.lower, self.words))

    @cached_property
    def lemmas(self) -> list[str]:
        """Base forms, in lower case."""
        return list(map(lemma, self.lowers, self.tags))

    @cached_property
    def children(self) -> list[list[int]]:
        """Each token's dependents, from left to right."""
        children: list[list[int]] = [[] for _ in self.heads]
        for token, head in enumerate(self.heads):
            if head != token:
                children[head].append(token)
        return children

    def child(self, token: int, *deps: str) -> int | None:
        """The first dependent of `token` with one of these labels."""
        for child in self.children[token]:
            if self.deps[child] in deps:
                return child
        return None

    def sentence(self, token: int) -> int:
        return bisect_right(self.bounds, token) - 1

    def span(self, start: int, end: int) -> tuple[int, int]:
        """The characters that the tokens from `start` up to `end` take in their paragraph."""
        return self.offsets[start], self.offsets[end - 1] + len(self.words[end - 1])

    def text(self, start: int, end: int) -> str:
        """The tokens from `start` up to `end` as they were written."""
        return self.texts[self.paragraphs[start]][slice(*self.span(start, end))]
