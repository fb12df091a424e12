"""From the lines on printed pages to paragraphs in reading order. Lengths are in points."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from kgbuild.corpus.documents import BREAK, Pages
from kgbuild.corpus.lines import LIST_MARKER, REFERENCES, Hyphenation

_OTHER_SIZE = 0.06  # Notes and headings differ from the body by a point in eleven, or more.
_COLUMN_LINES, _COLUMN_WORDS = 3, 3  # So many lines of so many words, flush left, make a column.
_MARGIN_LINES = 3  # Running headers and footers take at most this many lines.
_SET_OFF = 1.5  # Times the type size. Lines are 1.2 apart, and words in a justified line up to 1.
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:#|[ivx]+)(?: ?(?:of|/) ?#)?\W*")
_LABEL = re.compile(r"[\d.]+|\W?\w?\W|.*[.:]")  # A section's number, a list item's, or a run-in heading.
_CAPTION = re.compile(r"(?:Figure|Fig\.|Table) \d+[.:] ")
_APPENDIX = re.compile(r"(?:appendix|chapter)\b", re.IGNORECASE)
_BULLET = re.compile(r"[\x00-\x1f\x7f-\x9f\ue000-\uf8ff] ")
_SENTENCE_END = re.compile(r"[.!?:][\"'”’)]*$")


class Line(NamedTuple):
    """`base` is the height of the baseline above the foot of the page, and `size` that of the type."""

    text: str
    page: int
    left: float
    right: float
    base: float
    size: float

    def is_beside(self, following: "Line") -> bool:
        size = max(self.size, following.size)
        level = self.page == following.page and abs(self.base - following.base) < size / 2
        return level and following.left > self.right - size

    def is_above(self, following: "Line") -> bool:
        overlaps = following.left < self.right and self.left < following.right
        return self.page == following.page and self.base > following.base and overlaps


def lay_out(pages: list[list[Line]]) -> tuple[str, Pages]:
    """The text without running headers and references, and its pages.

    Notes, tables and captions come last, so that they do not split the sentences that run past them.
    """
    lines = [line for page in _without_margins(pages) for line in _whole_lines(_by_column(page))]
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    size = max(sizes, key=sizes.__getitem__, default=1)
    steps = [a.base - b.base for a, b in pairwise(lines) if a.is_above(b) and not _differs(a.size, size)]
    leading = median(steps or [1.2 * size]) / size
    body, asides = _split_asides(list(_without_references(lines, size)), size, leading)
    parts, starts, length = [], [(0, 1)], 0
    for paragraph in filter(_is_prose, [*_paragraphs(body, leading), *_paragraphs(asides, leading)]):
        for line in paragraph:
            if line.page != starts[-1][1]:
                starts.append((length, line.page))
            parts.append(line.text + (BREAK if line is paragraph[-1] else "\n"))
            length += len(parts[-1])
    text = "".join(parts)
    return Hyphenation(text).mend(text).replace("\n", " ").replace("\t", BREAK), tuple(starts)


def _without_margins(pages: list[list[Line]]) -> Iterator[list[Line]]:
    """The pages without their numbers, and without lines that recur at the same height at the top or foot."""

    def form(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "#", line.text.lower()), round(line.base / 4)

    margins = list(map(_margins, pages))
    counts = Counter(shape for lines in margins for shape in set(map(form, lines)))
    often = 2 if len(pages) < 7 else 3  # Left and right pages may have different headers.
    for page, lines in zip(pages, margins, strict=True):
        running = {
            line for line in lines if counts[form(line)] >= often or _PAGE_NUMBER.fullmatch(form(line)[0])
        }
        yield [line for line in page if line not in running]


def _margins(page: list[Line]) -> set[Line]:
    """The first and the last few lines, as far as white space sets them off from the rest."""
    size = median([line.size for line in page] or [0])
    heights = sorted({round(line.base) for line in page})
    outer: set[int] = set()
    for ordered in (heights, heights[::-1]):
        for count, (height, inner) in enumerate(pairwise(ordered[: _MARGIN_LINES + 1]), 1):
            if abs(height - inner) > _SET_OFF * size:
                outer.update(ordered[:count])
    return {line for line in page if round(line.base) in outer}


def _by_column(pieces: list[Line]) -> list[Line]:
    """The pieces column by column, in whatever order the file drew them."""
    prose = [piece for piece in pieces if piece.text.count(" ") + 1 >= _COLUMN_WORDS]
    for edge, count in sorted(Counter(round(piece.left) for piece in prose).items()):
        gutter = edge - 2
        crossing = sum(piece.left < gutter < piece.right for piece in prose)
        before = sum(piece.right <= gutter for piece in prose)
        if min(count, before) >= _COLUMN_LINES and crossing < before + count:
            ordered = []
            for _, group in groupby(pieces, key=lambda piece: piece.left < gutter < piece.right):
                run = list(group)
                ordered += [piece for piece in run if piece.left < gutter]
                ordered += _by_column([piece for piece in run if piece.left >= gutter])
            return ordered
    return pieces


def _whole_lines(pieces: list[Line]) -> list[Line]:
    """Pieces side by side as one line, with a tab between the cells of a table."""
    lines: list[Line] = []
    for piece in pieces:
        if lines and lines[-1].is_beside(piece):
            first = lines.pop()
            longer = max(first, piece, key=lambda line: len(line.text))
            is_cell = piece.left - first.right > _SET_OFF * longer.size and not _LABEL.fullmatch(first.text)
            text = first.text + ("\t" if is_cell else " ") + piece.text
            piece = longer._replace(text=text, left=first.left, right=piece.right)
        lines.append(piece)
    return lines


def _without_references(lines: list[Line], size: float) -> Iterator[Line]:
    inside = False
    for number, line in enumerate(lines):
        is_heading = line.size > size and _differs(line.size, size)
        if (
            REFERENCES.fullmatch(line.text)
            and line.text[-1] != "."
            and (is_heading or number > len(lines) / 2)
        ):
            inside = not line.text.islower()
        elif is_heading or _APPENDIX.match(line.text):
            inside = False
        if not inside:
            yield line


def _split_asides(lines: list[Line], size: float, leading: float) -> tuple[list[Line], list[Line]]:
    body: list[Line] = []
    asides: list[Line] = []
    in_caption = False
    for above, line in zip([None, *lines], lines, strict=False):
        if above is None or not above.is_above(line) or _is_spaced(above, line, leading):
            in_caption = bool(_CAPTION.match(line.text))
        is_small = line.size < size and _differs(line.size, size)
        (asides if in_caption or is_small or "\t" in line.text else body).append(line)
    return body, asides


def _paragraphs(lines: list[Line], leading: float) -> Iterator[list[Line]]:
    start = 0
    for number in range(1, len(lines) + 1):
        if number == len(lines) or _begins_paragraph(
            lines[max(0, number - 3) : number], lines[number], leading
        ):
            yield lines[start:number]
            start = number


def _begins_paragraph(before: list[Line], line: Line, leading: float) -> bool:
    above = before[-1]
    ended = bool(_SENTENCE_END.search(above.text))
    if _differs(above.size, line.size) or _BULLET.match(line.text) or line.text.startswith("•"):
        return True
    if "\t" in above.text + line.text:
        return True
    if line.text[:1].islower() and not ended:
        return False
    if above.is_above(line) and _is_spaced(above, line, leading):
        return True
    if ended and (
        LIST_MARKER.match(line.text) or (above.is_above(line) and line.left > above.left + line.size / 2)
    ):
        return True
    # The line above ends its paragraph if the next word would have fitted on it, with room to spare.
    width = max(other.right - other.left for other in [*before, line])
    word = (line.right - line.left) * len(line.text.partition(" ")[0]) / len(line.text)
    return above.right - above.left + word + 3 * line.size < width


def _is_spaced(above: Line, line: Line, leading: float) -> bool:
    return above.base - line.base > 1.25 * leading * line.size


def _differs(size: float, other: float) -> bool:
    return abs(size - other) > _OTHER_SIZE * max(size, other)


def _is_prose(paragraph: list[Line]) -> bool:
    """Whether half of it is words, which formulae and tables of numbers are not."""
    text = " ".join(line.text for line in paragraph)
    return 2 * sum(map(len, re.findall(r"[^\W\d_]{3,}", text))) >= len(text) - text.count(" ")
