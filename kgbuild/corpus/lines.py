"""Telling wrapped lines from headings and list items, and mending words that a line end broke."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from kgbuild.corpus.documents import GAP

LIST_MARKER = re.compile(r"[ \t]*(?:[-*+•◦▪‣●–]|\d{1,3}[.)]|#{1,6})[ \t]+")
REFERENCES = re.compile(
    r"[\d. ]*(?:references|bibliography|citations|works cited|literature cited|further reading|external links"
    r"|see also)\W*",
    re.IGNORECASE,
)
"""The heading of a section that lists other works."""

# Mail, editors and Project Gutenberg wrap at 60 to 120 characters. A longer line was not wrapped.
_NARROWEST, _WIDEST = 50, 160
# A wrapped line is short of the width by less than the next word, give or take proportional type.
_FULL_LINE = 0.7
_OPEN_END = re.compile(r"(?:[,(&-]|\b(?:a|an|and|as|at|by|for|from|in|is|are|of|on|or|the|to|with))$")
_TABLE_SIGNS = ("    ", "\t", "....", ". . . . ", " | ")
_RULE = re.compile(r"\W+")
_BROKEN_WORD = re.compile(r"[-\xad‐](?<=[^\W\d_].)[ \t\r]*\n[ \t]*(?=(\w+))")
_LAST_WORD = re.compile(r"[\w-]+$")
_WORD = re.compile(r"\w+(?:-\w+)*")


def split_block(block: str) -> Iterator[tuple[int, str]]:
    """The paragraphs in a run of lines without a blank one, each with its offset."""
    lines = block.split("\n")
    width = max(_NARROWEST, max(len(line.rstrip()) for line in lines))
    markers = Counter(map(_marker, lines))
    start, end = 0, len(lines[0])
    for number in range(1, len(lines)):
        if _begins_paragraph(lines[number - 1].rstrip(), lines[number], width, markers):
            yield start, block[start:end]
            start = end + 1
        end += len(lines[number]) + 1
    yield start, block[start:]


def _marker(line: str) -> str:
    """The kind of list item that the line may begin, told by its marker's last character, if any."""
    marker = LIST_MARKER.match(line)
    return marker[0].rstrip()[-1] if marker else ""


def _begins_paragraph(above: str, line: str, width: int, markers: Counter[str]) -> bool:
    if (marker := _marker(line)) and (markers[marker] > 1 or above.endswith((":", "."))):
        return True
    if above.startswith("# ") or _is_table_row(above) or _is_table_row(line):
        return True
    if _OPEN_END.search(above[-6:]):
        return False
    word = line.lstrip().partition(" ")[0]
    if word[:1].islower():
        return False
    return len(above) > _WIDEST or len(above) + len(word) < _FULL_LINE * min(width, _WIDEST)


def _is_table_row(line: str) -> bool:
    return any(map(line.strip().__contains__, _TABLE_SIGNS)) or bool(_RULE.fullmatch(line))


class Hyphenation:
    """Decides whether a hyphen at a line end belongs to its word: by the text's own use, else by WordNet."""

    def __init__(self, text: str) -> None:
        self._text = text

    def mend(self, text: str) -> str:
        """The text, with gaps for the line ends inside words and for the hyphens that only they caused."""
        return _BROKEN_WORD.sub(self._mended, text)

    def _mended(self, match: re.Match[str]) -> str:
        before = _LAST_WORD.search(match.string[max(0, match.start() - 40) : match.start()])
        left, right = before[0] if before else "", match[1]
        if right in ("and", "or") and not self._is_word(left + right):
            return match[0]
        keep = match[0][0] != "\xad" and self._is_compound(left, right)
        return ("-" if keep else "").ljust(len(match[0]), GAP)

    def _is_compound(self, left: str, right: str) -> bool:
        if f"{left}-{right}".lower() in self._words:
            return True
        left = left.rpartition("-")[2]
        if (left + right).lower() in self._words or self._is_word(left + right):
            return False
        if not right.islower():
            return not (left + right).isupper()
        return left.isupper() or (self._is_word(left) and self._is_word(right))

    def _is_word(self, word: str) -> bool:
        from kgbuild.parsing.lemmas import lemma
        from kgbuild.wordnet import wordnet

        word = word.lower()
        forms = [(lemma(word, "NNS"), "n"), (lemma(word, "VBD"), "v"), (word, "a"), (word, "r")]
        return word in self._words or any(wordnet().has(form, pos) for form, pos in forms)

    @cached_property
    def _words(self) -> set[str]:
        """The text's words. An underscore keeps the halves of a broken one from passing for words."""
        marked = _BROKEN_WORD.sub("_", self._text)
        return {word.lower() for line in marked.splitlines() for word in _WORD.findall(line)}
