"""Plain text."""

import re
from collections.abc import Iterator
from typing import IO

from kgbuild.corpus.documents import GAP, Document, blank
from kgbuild.corpus.streams import as_text, read_whole

_BOOK_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG.*\n(?:\s*Produced by(?:.+\n)+)?")
_BOOK_END = re.compile(r"\n(?:\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg)")
_INSERT = re.compile(r"\[(?:Illustration|Footnote|Sidenote)[ \w]{0,6}:?\s*(?P<keep>[^\[\]]{0,3000})\]")


def read_plain(source: str, stream: IO[bytes]) -> Iterator[Document]:
    """The text, and of a Project Gutenberg book only the book."""
    text = as_text(read_whole(stream))
    if start := _BOOK_START.search(text):
        end = _BOOK_END.search(text, start.end())
        text = GAP * (start.end() - 2) + "\n\n" + _INSERT.sub(blank, text[start.end() : end and end.start()])
    yield Document(source, text)
