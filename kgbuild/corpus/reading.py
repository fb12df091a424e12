"""Reading the inputs of a build as documents, and saying what was skipped."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from itertools import groupby
from pathlib import Path

from fsspec.implementations.local import LocalFileSystem

from kgbuild.corpus.documents import Document, Skipped
from kgbuild.corpus.formats import CONVERTED, Conversion, convert, reason_for
from kgbuild.corpus.language import foreignness
from kgbuild.corpus.locations import File, find_files
from kgbuild.corpus.streams import Allowance
from kgbuild.corpus.unpacking import Found, unpack
from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath
from kgbuild.progress import Progress

Converter = Callable[[Iterable[Conversion]], Iterable[Document | Skipped]]

_RECORDS_NAMED = 20  # For each file. A table in another language would fill the screen.
_FILE = re.compile(
    r"(.*?(?=#row=)|.*?(?:\.(?:nd)?jsonl?(?:\.\w+)?|^stdin)(?=/)|.*)", re.IGNORECASE | re.DOTALL
)


def read_documents(
    inputs: Iterable[StrPath | Document], progress: Progress, converter: Converter | None = None
) -> Iterator[Document]:
    """The documents in files, folders, globs, fsspec URLs and standard input ("-"), as they are read.

    What cannot be read is skipped, with a warning to `progress`. Raises KgbuildError if an input does not
    exist, or if no document is left. `converter` may share out and cache the slow formats' conversion.
    """
    skips, documents = _Skips(progress), 0
    for slow, items in groupby(_found(inputs, progress), key=lambda item: isinstance(item, Conversion)):
        for item in (converter or partial(map, convert))(items) if slow else items:  # type: ignore[arg-type]
            if isinstance(item, Document) and (reason := _fault(item)):
                item = Skipped(item.source, reason)
            if isinstance(item, Skipped):
                skips.add(item)
            elif isinstance(item, Document):
                documents += 1
                yield item
    skips.sum_up()
    if not documents:
        cause = f"Nothing could be read. {skips.first}" if skips.first else "The input holds no documents."
        raise KgbuildError(
            f"{cause} Name files or folders of English text, such as .txt, .md, .pdf or .jsonl."
        )


def _found(inputs: Iterable[StrPath | Document], progress: Progress) -> Iterator[Found]:
    locations = []
    for given in inputs:
        if isinstance(given, Document):
            yield given
        else:
            locations.append(given)
    files = find_files([location for location in locations if str(location) != "-"], progress)
    if "-" in map(str, locations):
        # A pipe's size is unknown, so this allows as much as any file of 50 MB.
        yield from unpack("stdin", partial(nullcontext, sys.stdin.buffer), Allowance(50_000_000), named=True)
    # The slow formats go together, so that workers can convert them side by side.
    for file in sorted(files, key=lambda file: file.name.lower().endswith(tuple(CONVERTED))):
        yield from _file_contents(file)


def _file_contents(file: File) -> Iterator[Found]:
    local = isinstance(file.files, LocalFileSystem)
    try:
        size = Path(file.path).stat().st_size if local else file.files.size(file.path) or 0
    except OSError as error:
        yield Skipped(file.name, reason_for(error))
        return
    opener = partial(Path(file.path).open, "rb") if local else partial(file.files.open, file.path)
    yield from unpack(file.name, opener, Allowance(size), named=file.named)


def _fault(document: Document) -> str | None:
    if not document.text.strip("\0 \t\r\n\u2029"):
        return "it holds no text"
    return None if document.tokens else foreignness(document.text)


class _Skips:
    """Warns of each skipped file, and of the first skipped records of each."""

    def __init__(self, progress: Progress) -> None:
        self.first = ""
        self._progress, self._file, self._count = progress, "", 0

    def add(self, skipped: Skipped) -> None:
        message = f"Skipped {skipped.source}: {skipped.reason}."
        self.first = self.first or message
        file = _FILE.findall(skipped.source)[0]
        if file != self._file:
            self.sum_up()
            self._file = file
        self._count += 1
        if self._count <= _RECORDS_NAMED:
            self._progress.warn(message)

    def sum_up(self) -> None:
        if self._count > _RECORDS_NAMED:
            self._progress.warn(f"Skipped {self._count - _RECORDS_NAMED:,} more records of {self._file}.")
        self._count = 0
