"""From a file to its documents, through any compression and archives."""

import bz2
import gzip
import io
import lzma
import posixpath
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from typing import IO, Any

from kgbuild.corpus.documents import Document, Skipped, Unreadable
from kgbuild.corpus.formats import CONVERTED, READERS, Conversion, reason_for
from kgbuild.corpus.locations import plain_name, without_clutter
from kgbuild.corpus.streams import Allowance, TooExpanded, on_disk, read_whole
from kgbuild.errors import KgbuildError

Found = Document | Skipped | Conversion
Opener = Callable[[], AbstractContextManager[Any]]

MAX_NESTING = 3  # Archives within archives. People make two levels, and a zip file can hold itself.

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_SHORT_SUFFIX = re.compile(r"\.t(gz|bz2|xz)$")
_SIGNATURES = {
    rb"%PDF-": ".pdf",
    rb"PK\x03\x04": ".zip",
    rb"\x1f\x8b": ".gz",
    rb"\xfd7zXZ": ".xz",
    rb"BZh\d1AY": ".bz2",
    rb"PAR1": ".parquet",
    rb"(?s).{257}ustar": ".tar",
    rb"(?i)(\xef\xbb\xbf)?\s*(<\?xml[^>]*>\s*)?<(!doctype )?html": ".html",
    rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"': ".json",
    rb"(?m)(#.*\n)*1(-\d+)?(\t[^\t\n]+){9}$": ".conllu",
}
# Text that is not prose, and office formats that are zip files: a signature would mislead.
_UNREAD = frozenset([".doc", ".epub", ".odp", ".ods", ".odt", ".pptx", ".rtf", ".xls"])


def unpack(
    name: str, opener: Opener, allowance: Allowance, *, named: bool, depth: int = 0
) -> Iterator[Found]:
    """What a file holds. Only a file that was `named`, or has no suffix, is told by its content."""
    documents = 0
    try:
        with opener() as stream:
            kind = _SHORT_SUFFIX.sub(r".tar.\1", posixpath.basename(name).lower())
            for found in _contents(name, kind, stream, allowance, named, depth):
                documents += 1
                yield found
        if not documents:
            yield Skipped(name, "it holds no text")
    except (KgbuildError, ImportError, MemoryError):
        raise
    except Exception as error:  # Each format's library has errors of its own for a damaged file.
        if depth and isinstance(error, TooExpanded):
            raise
        yield Skipped(f"the rest of {name}" if documents else name, reason_for(error))


def _contents(
    name: str, kind: str, stream: IO[bytes], allowance: Allowance, named: bool, depth: int
) -> Iterator[Found]:
    stem, suffix = posixpath.splitext(kind)
    if suffix not in {*READERS, *CONVERTED, *_DECOMPRESSORS, ".zip", ".tar"}:
        if suffix in _UNREAD or (suffix and not named):
            raise Unreadable(f"{suffix} is not a format that kgbuild reads")
        stream = io.BufferedReader(stream)  # type: ignore[type-var]
        head = stream.peek(4096)
        suffix = next((s for signature, s in _SIGNATURES.items() if re.match(signature, head)), ".txt")
    if suffix in READERS:
        yield from READERS[suffix](name, stream)
    elif suffix in CONVERTED:
        yield Conversion(name, suffix, read_whole(stream))
    elif depth >= 2 * MAX_NESTING:
        raise TooExpanded(f"it nests archives past the limit of {MAX_NESTING} levels. Unpack it")
    elif suffix in _DECOMPRESSORS:
        with _DECOMPRESSORS[suffix](stream) as expanded:
            yield from _contents(name, stem, allowance.metered(expanded), allowance, named, depth + 1)
    else:
        members = _zip_members if suffix == ".zip" else _tar_members
        for path, opener in members(stream, allowance):
            inner = f"{name}/{plain_name(posixpath.normpath(path).lstrip('/'))}"
            yield from unpack(inner, opener, allowance, named=False, depth=depth // 2 * 2 + 2)


def _zip_members(stream: IO[bytes], allowance: Allowance) -> Iterator[tuple[str, Opener]]:
    with on_disk(stream) as path, zipfile.ZipFile(path) as archive:
        members = {member.filename: member for member in archive.infolist() if not member.is_dir()}
        if any(member.flag_bits & 1 for member in members.values()):
            raise Unreadable("it is encrypted. Unpack it with its password")
        allowance.spend(sum(member.file_size for member in members.values()))
        for name in without_clutter(sorted(members)):
            yield name, partial(archive.open, members[name])


def _tar_members(stream: IO[bytes], allowance: Allowance) -> Iterator[tuple[str, Opener]]:
    with on_disk(stream) as path, tarfile.open(path) as archive:
        members = {}
        # What the file holds beyond its own size is compressed or sparse. Count it as it is listed.
        allowance.spend(-path.stat().st_size)
        for member in archive:
            allowance.spend(member.size)
            if member.isfile():
                members[member.name] = member
        for name in without_clutter(sorted(members)):
            yield name, partial(archive.extractfile, members[name])  # type: ignore[misc]
