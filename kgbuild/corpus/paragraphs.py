"""Cutting a document into clean paragraphs that remember where each character came from."""

import html
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from kgbuild.corpus.documents import BREAK, GAP, Document, Pages, Token, blank
from kgbuild.corpus.lines import LIST_MARKER, Hyphenation, split_block

MAX_CHARACTERS = 3000  # The parser takes a shard's paragraphs in step, so the longest one sets its pace.

Anchors = tuple[tuple[int, int], ...]
_OFFSET = itemgetter(0)

_BLANK_LINE = re.compile(rf"\n\s*\n|{BREAK}")
_LONE_RETURN = re.compile(r"\r(?!\n)")
_LETTER = re.compile(r"[^\W\d_]")
_SENTENCE_END = re.compile(r".*[^A-Z][.!?][\"'”’)]? (?=[^a-z])")

# What is left of markup in "plain" text, each pattern under a character that it needs.
_TAGS = "a|b|br|code|div|em|font|h[1-6]|i|li|ol|p|span|strong|sub|sup|u|ul"
_NOTE = r"\[(?:\d{1,3}(?:[,–-] ?\d{1,3})*|citation needed|edit)\]"
_MARKUP = [
    ("\x1b", re.compile(r"\x1b\[[0-9;]*m")),
    ("<", re.compile(rf"</?(?:{_TAGS})(?: [\w-]+=[^<>]{{0,500}})? ?/?>")),
    ("[", re.compile(rf"(?:^ +|(?<! )){_NOTE}| {_NOTE}(?=[.,;])")),
    ("*", re.compile(r"""(?<![\w*])(\*{1,3})(?P<keep>[\w\0"'“(](?:[^*]{0,500}[^\s*(])?)\1(?![\w*])""")),
    ("_", re.compile(r"""(?<!\w)(_{1,2})(?P<keep>(?:[^\W_]|[\0"'“(])(?:[^_]{0,500}[^\s_(])?)\1(?!\w)""")),
]
_BLOCK_TAG = re.compile(r"</(?:p|li|div|h[1-6])>|<br ?/?>(?:\s*<br ?/?>)+")
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}\d{0,2}|#\d{1,7}|#x[0-9a-fA-F]{1,6});|<br ?/?>")
# No word is this long, and the tokeniser is slow on what is: encoded data, mostly.
_OVERLONG = re.compile(r" [^ \0]{200,}")
_INVISIBLE = r"\x00-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\uf8ff\ufeff"
_RESPELT = r"\u0300-\u036f\u2010\u2011\ufb00-\ufb06\uff01-\uff5e"
_ANY_RESPELT = re.compile(f"[{_RESPELT}]")
_EDIT = re.compile(rf"(?P<space>(?! [^\s{_INVISIBLE}])[\s{_INVISIBLE}]+)|\S[\u0300-\u036f]+|[{_RESPELT}]")


class Paragraph(NamedTuple):
    """Text with single spaces and no control characters.

    Each anchor pairs an offset in `text` with the one in the document, and they run in step up to the next.
    """

    text: str
    source: str
    anchors: Anchors
    pages: Pages = ()
    tokens: tuple[Token, ...] = ()

    def part(self, start: int, end: int) -> "Paragraph":
        """These characters as a paragraph of their own."""
        if end - start == len(self.text):
            return self
        first, last = (bisect_right(self.anchors, offset, key=_OFFSET) for offset in (start, end))
        later = ((clean - start, place) for clean, place in self.anchors[first:last])
        anchors = ((0, _place(self.anchors, first - 1, start)), *later)
        return self._replace(text=self.text[start:end], anchors=anchors)

    def cite(self, start: int, end: int) -> str:
        """Where these characters of the text are: ``notes.md#char=120,164``, with any page or row."""
        first = _place(self.anchors, bisect_right(self.anchors, start, key=_OFFSET) - 1, start)
        last = _end(self.anchors, end)
        if self.pages:
            _, page = self.pages[bisect_right(self.pages, first, key=_OFFSET) - 1]
            return f"{self.source}#page={page}&char={first},{last}"
        return f"{self.source}{'&' if '#row=' in self.source else '#'}char={first},{last}"


def cut_paragraphs(document: Document) -> Iterator[Paragraph]:
    """The document's paragraphs, headings and list items that hold a letter, none over `MAX_CHARACTERS`."""
    if document.tokens:
        yield Paragraph(document.text, document.source, ((0, 0),), tokens=document.tokens)
        return
    for offset, raw in _raw_paragraphs(document.text):
        text, anchors = _clean(_without_markup(raw), offset)
        whole = Paragraph(text, document.source, anchors, document.pages)
        yield from (
            whole.part(start, end) for start, end in _pieces(text) if _LETTER.search(text, start, end)
        )


def _raw_paragraphs(text: str) -> Iterator[tuple[int, str]]:
    if "\r" in text:
        text = _LONE_RETURN.sub("\n", text)
    if "<" in text:
        text = _BLOCK_TAG.sub(lambda tag: BREAK.ljust(len(tag[0]), GAP), text)
    hyphenation, start = Hyphenation(text), 0
    for end, following in [*(gap.span() for gap in _BLANK_LINE.finditer(text)), (len(text), 0)]:
        block = text[start:end]
        if "\n" in block:
            for offset, lines in split_block(block):
                yield start + offset, hyphenation.mend(lines).replace("\n", " ")
        else:
            yield start, block
        start = following


def _without_markup(raw: str) -> str:
    """The text at its old length, with gaps for markup."""
    if marker := LIST_MARKER.match(raw):
        raw = blank(marker) + raw[marker.end() :]
    if "&" in raw or "<br" in raw:
        raw = _ENTITY.sub(_unescaped, raw)
    for needed, pattern in _MARKUP:
        if needed in raw:
            raw = pattern.sub(blank, raw)
    return _OVERLONG.sub(_without_overlong, f" {raw}")[1:]


def _unescaped(entity: re.Match[str]) -> str:
    return (" " if entity[0][0] == "<" else html.unescape(entity[0])).ljust(len(entity[0]), GAP)


def _without_overlong(run: re.Match[str]) -> str:
    return re.sub(r"(?<!\S)\S{200,}", blank, run[0])


def _clean(raw: str, offset: int) -> tuple[str, Anchors]:
    if raw.isprintable() and "  " not in raw and (raw.isascii() or not _ANY_RESPELT.search(raw)):
        return raw.strip(), ((0, offset + raw.startswith(" ")),)
    offset += len(raw) - len(raw := raw.lstrip())
    parts: list[str] = []
    anchors, length, done = [(0, offset)], 0, 0
    for edit in _EDIT.finditer(raw):
        start, end = edit.span()
        if edit["space"] is None:
            new = unicodedata.normalize("NFKC", edit[0]).replace("\u2010", "-").strip()
        else:
            new = " " if start > 0 and end < len(raw) and any(map(str.isspace, edit[0])) else ""
        parts += raw[done:start], new
        length += start - done + len(new)
        if len(new) != end - start:
            anchors += (length - len(new), offset + start), (length, offset + end)
        done = end
    return "".join([*parts, raw[done:]]), tuple(anchors)


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    """Spans of at most `MAX_CHARACTERS` that end at a sentence's end, or else at a space."""
    start = 0
    while len(text) - start > MAX_CHARACTERS:
        limit = start + MAX_CHARACTERS
        sentences = _SENTENCE_END.match(text, start, limit)
        end = sentences.end() - 1 if sentences else text.rfind(" ", start, limit)
        end = end if end > start else limit
        yield start, end
        start = end + (text[end] == " ")
    yield start, len(text)


def _end(anchors: Anchors, end: int) -> int:
    """The document's offset for the end of a span, which comes before any markup that follows it."""
    index = bisect_left(anchors, end, key=_OFFSET)
    exact = index < len(anchors) and anchors[index][0] == end
    return _place(anchors, index if exact else index - 1, end)


def _place(anchors: Anchors, index: int, offset: int) -> int:
    return anchors[index][1] + offset - anchors[index][0]
