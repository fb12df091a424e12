"""What every reader gives: a text, and the name by which evidence cites it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

GAP = "\0"
"""Stands in for a character of markup, so that the characters after it keep their offsets."""

BREAK = "\u2029"
"""Ends a paragraph as a blank line does, in a single character."""

# A document is held in memory a few times over while it is cut. This much text still fits in 2 GB.
MAX_DOCUMENT_BYTES = 200_000_000


class Token(NamedTuple):
    """A word of a given parse. `head` numbers the sentence's tokens, and `offset` its characters."""

    word: str
    tag: str
    dep: str
    head: int
    offset: int


@dataclass(frozen=True)
class Document:
    """A text whose paragraphs are separated by blank lines, and the name by which evidence cites it.

    `pages` has the offset at which each page begins. With `tokens`, the text is one sentence, so parsed.
    """

    source: str
    text: str
    pages: tuple[int, ...] = ()
    tokens: tuple[Token, ...] = ()


class Unreadable(Exception):
    """A file that is skipped. The message is the reason, and completes "Skipped NAME: "."""


def blank(match: re.Match[str]) -> str:
    """A match as gaps, but for its group named `keep`."""
    if "keep" not in match.re.groupindex or match["keep"] is None:
        return GAP * len(match[0])
    return (GAP * (match.start("keep") - match.start()) + match["keep"]).ljust(len(match[0]), GAP)


def size_limit() -> Unreadable:
    return Unreadable(f"it is larger than the limit of {MAX_DOCUMENT_BYTES // 10**6} MB. Split it up")
