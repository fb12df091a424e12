"""What every reader gives: a text, and the name by which evidence cites it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

GAP = "\0"
"""Stands in for a character of markup, so that the characters after it keep their offsets."""

BREAK = "\u2029"
"""Ends a paragraph as a blank line does, in a single character."""

Pages = tuple[tuple[int, int], ...]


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

    `pages` pairs offsets with the page from there on. With `tokens`, the text is one sentence, so parsed.
    """

    source: str
    text: str
    pages: Pages = ()
    tokens: tuple[Token, ...] = ()


class Unreadable(Exception):
    """A file that has to be skipped. The message is the reason."""


class Skipped(NamedTuple):
    """A file or record that gave no document, and why."""

    source: str
    reason: str


def blank(match: re.Match[str]) -> str:
    """A match as gaps, but for its group named `keep`."""
    if "keep" not in match.re.groupindex or match["keep"] is None:
        return GAP * len(match[0])
    return (GAP * (match.start("keep") - match.start()) + match["keep"]).ljust(len(match[0]), GAP)
