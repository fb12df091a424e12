"""Word documents."""

import io
import re
from typing import Any

import docx
from docx.oxml.ns import qn

from kgbuild.corpus.documents import BREAK, Document
from kgbuild.corpus.streams import check_office_file

_NOT_PROSE = re.compile(r"toc|table ?of|index|bibliography|source ?code|html ?preformatted", re.IGNORECASE)
_CHARACTERS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# Text that was moved away with changes tracked, and a second copy of a text box for old versions of Word.
_SUPERSEDED = (qn("w:moveFrom"), "{*}Fallback")


def extract(source: str, data: bytes) -> Document:
    """The body's paragraphs, cells and text boxes with changes accepted, but not contents or bibliography."""
    check_office_file(data)
    body = docx.Document(io.BytesIO(data)).element.body
    for element in list(body.iter(*_SUPERSEDED)):
        element.getparent().remove(element)
    paragraphs = (p for p in body.iter(qn("w:p")) if not _NOT_PROSE.match(p.style or ""))
    return Document(source, BREAK.join(filter(str.strip, map(_text, paragraphs))))


def _text(paragraph: Any) -> str:
    parts = []
    for run in paragraph.iter(qn("w:r")):
        hidden = run.find(f"{qn('w:rPr')}/{qn('w:vanish')}")
        is_shown = hidden is None or hidden.get(qn("w:val")) in ("0", "false")
        if is_shown and next(run.iterancestors(qn("w:p"))) is paragraph:
            parts += [
                item.text or "" if item.tag == qn("w:t") else _CHARACTERS.get(item.tag, "") for item in run
            ]
    return "".join(parts)
