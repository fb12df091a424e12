"""Markdown, with gaps in place of its markup, so that offsets count the file's own characters."""

import re
from collections.abc import Iterator
from functools import cache
from typing import IO, Any

from kgbuild.corpus.documents import BREAK, GAP, Document, blank
from kgbuild.corpus.streams import as_text, read_whole

_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(?=[\w#\"'-]+ ?[:= ]).*?\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M
)
_LINE_START = re.compile(
    r"^(?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t]|\[[ xX]\] |\[!\w+\]|\[\^\w+\]:|(?:!!!|:::) ?\w*))+"
    r"|^[ \t]*#+ "
)
_NOT_PROSE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|pre)\b.*?(?:</\1>|\Z)|\$\$.*?\$\$|\A(?:import .* from |export \w+ ).*",
    re.S,
)
_CODE_TEMPLATE = re.compile(
    r"\{(?:\{[<%]|%) *(?:highlight|mermaid)\b.*?(?:/ ?|end)(?:highlight|mermaid) *[>%]\}+", re.S
)
_CELL_BORDER = re.compile(r"(?<!\\)\||</t[dh]>")
_TARGET = r"(?:\((?:[^()]|\([^()]{0,200}\)){0,2000}\)|\[[^\[\]]{0,200}\])"
_INLINE = [
    ("{", r"""\{\{[<%](?:[^{}]*?\btext="(?P<keep>[^"{}]*)")[^{}]*\}\}"""),
    ("{", r"""\{\{[<%](?:[^{}]*?\bterm_id="(?P<keep>[^"{}]*)")?[^{}]*\}\}|\{\{[^{}]*\}\}|\{[%#:][^{}]*\}"""),
    ("![", rf"!\[[^\[\]]*\]{_TARGET}"),
    ("[", r"\[\^\w+\]|\[\[(?:[^\[\]|]*\|)?(?P<keep>[^\[\]|]*)\]\]"),
    ("]", rf"\[(?P<keep>[^\[\]]*)\]{_TARGET}"),
    ("<", r"(?<![`\\])<(?!br\b|/(?:p|li|div|h\d)>)(?:/?[A-Za-z][\w-]*(?:\s[^<>]*)?/?|\w+[:@][^\s<>]*)>"),
    ("`", r"(?<!`)(`{1,3})(?P<keep>[^`]+)\1"),
    ("~~", r"~~[^~]+~~"),
    ("**", r"\*\*+"),
    ("\\", r"\\(?P<keep>[^\w])"),
    (" #", r" #+ *$"),
]


def read_markdown(source: str, stream: IO[bytes]) -> Iterator[Document]:
    """The prose: no front matter, code blocks, comments, templates, images or link targets."""
    text = as_text(read_whole(stream)).replace("\xa0", " ")
    for pattern in (_FRONT_MATTER, _CODE_TEMPLATE):
        text = pattern.sub(lambda found: re.sub(r".", " ", found[0]), text)
    lines = text.split("\n")
    parts, done = [], 0
    for start, end, kind in _prose_blocks(text):
        parts += [GAP * len(line) for line in lines[done:start]]
        block = "\n".join(_LINE_START.sub(blank, line) for line in lines[start:end])
        if kind == "heading_open" and end - start > 1:
            block = re.sub(r"\n.*\Z", blank, block)
        parts.append(_without_markup(block, has_cells=kind != "paragraph_open"))
        done = end
    yield Document(source, BREAK.join(parts))


def _prose_blocks(text: str) -> Iterator[tuple[int, int, str]]:
    """The first line, the end and the kind of each block with text."""
    for token in _block_parser().parse(text):
        if token.type in ("paragraph_open", "heading_open", "tr_open", "html_block"):
            yield token.map[0], token.map[1], token.type


def _without_markup(block: str, *, has_cells: bool) -> str:
    block = _NOT_PROSE.sub(blank, block).replace("\n", " ")
    for needed, pattern in _INLINE:
        if needed == "<" and has_cells:
            block = _CELL_BORDER.sub(lambda border: BREAK.ljust(len(border[0]), GAP), block)
        if needed in block:
            block = re.sub(pattern, blank, block)
    return block


@cache
def _block_parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable("inline")
