"""Sentences with two marked nominals."""

import re
from typing import NamedTuple

from kgbuild.errors import KgbuildError
from kgbuild.minilm import MarkedText
from kgbuild.relations.labels import Label

_MARKER = re.compile(r"<(/?e[12])>", re.IGNORECASE)
_NUMBERED = re.compile(r'\s*(?:(\d+)(?:\t\s*| +(?=")))?"?(.*</?e[12]>.*?)"?\s*', re.IGNORECASE)
_WORD = re.compile(r"\S+")


class Example(NamedTuple):
    """`marked.first` is e1 and `marked.second` is e2. `note` is its label, as its file gives it."""

    id: str
    marked: MarkedText
    note: str = ""

    @property
    def label(self) -> Label:
        return Label.parse(self.note)


def unmark(sentence: str, place: str = "The text") -> MarkedText:
    """Turn the tags <e1>, </e1>, <e2> and </e2> into spans of a text with single spaces.

    >>> unmark("<e2>Flu</e2> is caused by a <e1>virus</e1>.")
    MarkedText(text='Flu is caused by a virus.', first=(19, 24), second=(0, 3))
    """
    parts = _MARKER.split(sentence)
    tags = [tag.lower() for tag in parts[1::2]]
    if tags not in (["e1", "/e1", "e2", "/e2"], ["e2", "/e2", "e1", "/e1"]) or not all(
        map(str.strip, parts[2::4])
    ):
        raise KgbuildError(
            f"{place} does not mark two separate nominals: {sentence[:80]!r}. "
            "Write it like: <e1>Aspirin</e1> relieves <e2>pain</e2>."
        )
    text, spans = "", {}
    for tag, part in zip(["", *tags], parts[::2], strict=True):
        text = re.sub(r"\s+", " ", text + part).lstrip()
        if tag in ("e1", "e2"):
            end = len(text.rstrip())
            spans[tag] = (end - len(" ".join(part.split())), end)
    return MarkedText(text.rstrip(), spans["e1"], spans["e2"])


def task_examples(text: str, name: str = "the file") -> list[Example]:
    """The sentences of a SemEval-2007 or SemEval-2010 file. One without a number gets that of its line."""
    examples: list[Example] = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.lstrip().lower().startswith("comment:"):
            continue
        if found := _MARKER.search(line) and _NUMBERED.fullmatch(line):
            examples.append(Example(found[1] or str(number), unmark(found[2], f"Line {number} of {name}")))
        elif examples and not examples[-1].note:
            examples[-1] = examples[-1]._replace(note=line.strip())
    return examples


def window(marked: MarkedText, margin: int) -> MarkedText:
    """The two spans, what is between them, and `margin` words on either side."""
    text, first, second = marked
    left, right = min(first[0], second[0]), max(first[1], second[1])
    before = [0, *(word.start() for word in _WORD.finditer(text, 0, left))][-margin:]
    after = [right, *(word.end() for word in _WORD.finditer(text, right))][: margin + 1]
    start = before[0]
    return MarkedText(text[start : after[-1]], *((a - start, b - start) for a, b in (first, second)))
