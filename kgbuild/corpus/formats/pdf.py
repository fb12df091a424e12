"""PDF: the text that PDFium finds, as lines with their places."""

import ctypes
import math
import re
from collections.abc import Iterator
from contextlib import closing
from statistics import median

import pypdfium2
from pypdfium2 import raw

from kgbuild.corpus.documents import Document, Unreadable
from kgbuild.corpus.formats.layout import Line, lay_out
from kgbuild.corpus.streams import check_size

# PDFium gives a hyphen at a line end as 2, with no line break after it. TeX draws accents by themselves.
_WORD = re.compile(r"[^\s\x02\u02c6-\u02dd][^\s\x02]*\x02?")
_NOTE_MARK = re.compile(r"(?<=[^\d,]{3})\d[\d,]*$|(?<=\w\w[^\d],)\d+$|^\d+(?=[A-Z][a-z]|[a-z]{3})")
_RAISED = 0.2  # Of the type size. Superscripts stand about a third of it above the line.
_FEWEST_CHARACTERS = 20  # On an average page. A scan may carry a page number or a stamp as text.


def extract(source: str, data: bytes) -> Document:
    try:
        pdf = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Unreadable("it is encrypted. Save a copy without the password") from error
        raise
    pages, size = [], 0
    with closing(pdf):
        for number, page in enumerate(pdf, 1):
            with closing(page), closing(page.get_textpage()) as text:
                check_size(size := size + text.count_chars())
                pages.append(list(_pieces(text.raw, number)))
    if size < _FEWEST_CHARACTERS * len(pages):
        raise Unreadable("its pages hold no text, as when they are scanned. Run OCR on it")
    return Document(source, *lay_out(pages))


def _pieces(text: object, page: int) -> Iterator[Line]:
    """Runs of words on one line, which end at any gap wider than the type size."""
    words: list[Line] = []
    for word in _words(text, page):
        if words and not (words[-1].is_beside(word) and word.left - words[-1].right < word.size):
            yield _joined(words)
            words = []
        words.append(word)
    if words:
        yield _joined(words)


def _joined(words: list[Line]) -> Line:
    size, base = median(word.size for word in words), median(word.base for word in words)
    return Line(
        " ".join(word.text for word in words), words[0].page, words[0].left, words[-1].right, base, size
    )


def _words(text: object, page: int) -> Iterator[Line]:
    codes = (raw.FPDFText_GetUnicode(text, index) for index in range(raw.FPDFText_CountChars(text)))
    characters = "".join(chr(code) if code < 0xD800 or 0xE000 <= code < 0xFFFE else "\0" for code in codes)
    box, matrix = raw.FS_RECTF(), raw.FS_MATRIX()
    for word in _WORD.finditer(characters):
        start, end = word.span()
        plain = start + len(word[0]) // 2
        raw.FPDFText_GetMatrix(text, plain, matrix)
        size = raw.FPDFText_GetFontSize(text, plain) * math.hypot(matrix.c, matrix.d) or 1
        left, base = _origin(text, start, matrix)[0], _origin(text, plain, matrix)[1]
        raw.FPDFText_GetLooseCharBox(text, end - 1, box)
        right = max(_along(x, y, matrix)[0] for x, y in ((box.left, box.bottom), (box.right, box.top)))
        spelt = word[0]
        if mark := _NOTE_MARK.search(spelt):
            stem = _origin(text, end - 1 if mark.start() == 0 else start, matrix)[1]
            if _origin(text, start + mark.start(), matrix)[1] > stem + _RAISED * size:
                spelt, base = spelt[: mark.start()] + spelt[mark.end() :], stem
        yield Line(spelt.replace("\x02", "-"), page, left, right, base, size)


def _origin(text: object, index: int, matrix: raw.FS_MATRIX) -> tuple[float, float]:
    x, y = ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    return _along(x.value, y.value, matrix)


def _along(x: float, y: float, matrix: raw.FS_MATRIX) -> tuple[float, float]:
    """A point's place along and above the direction of writing, which differs on a turned page."""
    scale = math.hypot(matrix.a, matrix.b) or 1
    return (x * matrix.a + y * matrix.b) / scale, (y * matrix.a - x * matrix.b) / scale
