"""Reading bytes within the limits."""

import codecs
import errno
import io
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from kgbuild.corpus.documents import Unreadable
from kgbuild.errors import KgbuildError
from kgbuild.tabular import decode

# A document is held in memory several times over while it is cut. 50 MB in one line took 0.6 GB.
MAX_DOCUMENT_BYTES = 200_000_000
# Prose compresses 3 to 6 times and repetitive markup 30 times. Files that are made to fill a disk do better.
MAX_EXPANSION = 200
_BLOCK = 1 << 22


class Allowance:
    """How far one file may still expand, with all the archives inside it."""

    def __init__(self, size: int) -> None:
        self._left = max(MAX_DOCUMENT_BYTES, MAX_EXPANSION * size)

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise TooExpanded(
                f"it expands past the limit of {MAX_EXPANSION} times its size or "
                f"{MAX_DOCUMENT_BYTES // 10**6} MB, whichever is more. Unpack it if you trust it"
            )

    def metered(self, stream: IO[bytes]) -> IO[bytes]:
        """A stream that spends what is read from it."""
        return io.BufferedReader(_Metered(stream, self), _BLOCK)


class TooExpanded(Unreadable):
    """Ends the reading of the outermost file, not only of the member at fault."""


class _Metered(io.RawIOBase):
    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self._stream, self._allowance = stream, allowance

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(min(len(buffer), _BLOCK))
        self._allowance.spend(len(data))
        buffer[: len(data)] = data
        return len(data)


def check_size(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        raise Unreadable(f"it is past the limit of {MAX_DOCUMENT_BYTES // 10**6} MB for a document. Split it")


def read_whole(stream: IO[bytes]) -> bytes:
    """All of a document's bytes."""
    data = stream.read(MAX_DOCUMENT_BYTES + 1)
    check_size(len(data))
    if not data:
        raise Unreadable("it is empty")
    return data


def as_text(data: bytes) -> str:
    """Text in which a line end is one character, as RFC 5147 counts for ``#char=``."""
    text = decode(data).replace("\r\n", "\n").replace("\r", "\n")
    sample = text[:8000].rstrip("\0")
    # Random bytes are 10% control characters, and text has a stray one at most.
    if sum(map(sample.count, map(chr, [*range(9), *range(14, 27)]))) > 2 + len(sample) // 50:
        raise Unreadable("it is binary, not text")
    return text


def text_lines(stream: IO[bytes]) -> Iterator[str]:
    """The lines of a file of records, which may be of any size as long as each record is within the limit."""
    while block := stream.read(_BLOCK):
        # In UTF-16, the byte of a line feed need not end a line.
        wide = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        rest = (stream.read if wide else stream.readline)(MAX_DOCUMENT_BYTES + 1)
        check_size(len(block) - (0 if wide else block.rfind(b"\n") + 1) + len(rest))
        yield from io.StringIO(as_text(block + rest))


@contextmanager
def on_disk(stream: IO[bytes]) -> Iterator[Path]:
    """A file with the stream's bytes, for formats that are not read from start to end."""
    if isinstance(getattr(stream, "raw", None), io.FileIO) and Path(str(stream.name)).is_file():
        yield Path(stream.name)
        return
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "copy")
        try:
            with path.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise KgbuildError("The disk for temporary files is full. Free some space.") from error
            raise
        yield path


def check_office_file(data: bytes) -> None:
    """Refuse a Word or Excel file that is encrypted, or whose text expands past the limit."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("it is encrypted, or in Office's old format. Save it again without a password")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(member.file_size for member in archive.infolist()))
