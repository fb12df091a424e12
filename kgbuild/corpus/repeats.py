"""Counting duplicate documents and boilerplate once."""

import hashlib
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from kgbuild.corpus.documents import Document
from kgbuild.corpus.paragraphs import Paragraph, cut_paragraphs
from kgbuild.errors import KgbuildError

# Headings and short sentences recur by chance. Counting "History" once would tie a shard's content to every
# document before it, so that an addition would void shards far away.
_HEADING_WORDS = 4
_SHORT_SENTENCE = 40  # Characters.
# Only where a sentence surely ends: not after an initial, nor after "Mrs." or "Prof."
_SENTENCE_BREAK = re.compile(r"[.!?](?<=[a-z\d)]{2}.)(?<!\b[A-Z][a-z]{2}.)(?<!\bProf.) (?=[A-Z©])")


def distinct_paragraphs(documents: Iterable[Document]) -> Iterator[Paragraph]:
    """The documents' paragraphs, without the documents, paragraphs and sentences that came before."""
    # A database without a name is a temporary file, so memory does not grow with the corpus.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE seen (digest INTEGER PRIMARY KEY)")

        def is_new(text: str) -> bool:
            digest = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], signed=True)
            try:
                return seen.execute("INSERT OR IGNORE INTO seen VALUES (?)", (digest,)).rowcount > 0
            except sqlite3.OperationalError as error:
                raise KgbuildError(f"Cannot write a temporary file: {error}. Free some space.") from error

        for document in documents:
            paragraphs = list(cut_paragraphs(document))
            if is_new("\n".join(["", *(paragraph.text for paragraph in paragraphs)])):
                for paragraph in paragraphs:
                    yield from _new_parts(paragraph, is_new)


def _new_parts(paragraph: Paragraph, is_new: Callable[[str], bool]) -> Iterator[Paragraph]:
    text = paragraph.text
    if not text.endswith((".", "!", "?")) and text.count(" ") < _HEADING_WORDS:
        yield paragraph
    elif is_new(text):
        ends = [] if paragraph.tokens else [found.end() for found in _SENTENCE_BREAK.finditer(text)]
        kept = 0
        for start, end in zip([0, *ends], [*ends, len(text) + 1], strict=True):
            if ends and end - start > _SHORT_SENTENCE and not is_new(text[start : end - 1]):
                if start > kept:
                    yield paragraph.part(kept, start - 1)
                kept = end
        if kept < len(text):
            yield paragraph.part(kept, len(text))
