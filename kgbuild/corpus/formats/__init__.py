"""A reader for each format. Each imports its library when it first meets such a file."""

import importlib
from collections.abc import Callable, Iterable
from typing import IO, NamedTuple

from kgbuild.corpus.documents import Document, Skipped, Unreadable
from kgbuild.corpus.formats.conllu import read_conllu
from kgbuild.corpus.formats.markdown import read_markdown
from kgbuild.corpus.formats.plain import read_plain
from kgbuild.corpus.formats.records import read_json
from kgbuild.corpus.formats.tables import read_delimited, read_parquet, read_workbook
from kgbuild.tabular import JSON_SUFFIXES

READERS: dict[str, Callable[[str, IO[bytes]], Iterable[Document | Skipped]]] = {
    **dict.fromkeys([".txt", ".text"], read_plain),
    **dict.fromkeys([".md", ".markdown", ".mdx"], read_markdown),
    **dict.fromkeys(JSON_SUFFIXES, read_json),
    **dict.fromkeys([".csv", ".tsv", ".tab"], read_delimited),
    ".parquet": read_parquet,
    ".xlsx": read_workbook,
    ".conllu": read_conllu,
}
"""The formats that are read as a stream."""

CONVERTED = {".pdf": "pdf", ".docx": "word", ".html": "web", ".htm": "web", ".xhtml": "web"}
"""The slow formats, each with the module whose `extract` turns a file's name and bytes into a document."""

CONVERTING_LIBRARIES = ("lxml", "pypdfium2", "python-docx")


class Conversion(NamedTuple):
    """A file of a slow format, yet to be turned into text."""

    source: str
    suffix: str
    data: bytes


def convert(file: Conversion) -> Document | Skipped:
    module = importlib.import_module(f"{__name__}.{CONVERTED[file.suffix]}")
    try:
        return module.extract(file.source, file.data)
    except MemoryError:
        raise
    except Exception as error:  # Each format's library has errors of its own for a damaged file.
        return Skipped(file.source, reason_for(error))


def reason_for(error: Exception) -> str:
    """Why a file is skipped whose reading raised this."""
    if isinstance(error, Unreadable):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"it cannot be read ({error.strerror})"
    detail = str(error).partition("\n")[0][:100] or type(error).__name__
    return f"it is damaged ({detail})"
