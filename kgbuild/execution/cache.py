"""Tables kept under keys in the workspace, on any fsspec file system."""

import errno
import hashlib
import io
import os
import re
import zlib
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path

import polars as pl
from fsspec import AbstractFileSystem

from kgbuild.errors import KgbuildError

FOLDER = "kgbuild-cache-1"
"""The part of a workspace that is ours. The number is the version of its format."""

_ENTRY = re.compile(r"(?P<key>[\w.-]+-[0-9a-f]{32})-(?P<checksum>[0-9a-f]{8})\.parquet")
# Entries that a build did not use are kept, newest first, up to its own size or this many bytes: enough to
# go back and forth between corpora of some millions of words.
_SPARE_BYTES = 1_000_000_000


@cache
def fingerprint(*paths: str | Path) -> str:
    """A digest of these files and folders, which are absolute or relative to the package."""
    digest = hashlib.sha256()
    for path in (Path(__file__).parents[1] / path for path in paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


@cache
def library_versions() -> str:
    """The versions of the libraries that compute what is cached."""
    return " ".join(map(metadata.version, ["numpy", "onnxruntime", "polars", "spacy", "thinc", "tokenizers"]))


def make_key(name: str, *inputs: str) -> str:
    """The key of a table that depends on these inputs and on the libraries."""
    return f"{name}-{hashlib.sha256(repr([library_versions(), *inputs]).encode()).hexdigest()[:32]}"


def to_parquet(table: pl.DataFrame) -> bytes:
    data = io.BytesIO()
    table.write_parquet(data, compression="zstd", compression_level=1)
    return data.getvalue()


class Cache:
    """Each file's name ends in its checksum, so one that is damaged or half written counts as missing.

    `mirror` is a local folder for copies of a remote workspace's tables, and None for a local workspace.
    """

    def __init__(self, files: AbstractFileSystem, workspace: str, mirror: Path | None = None) -> None:
        self.files, self.root, self._mirror = files, f"{workspace.rstrip('/')}/{FOLDER}", mirror
        self._names: dict[str, list[str]] = {}
        self._used: dict[str, Path] = {}
        with suppress(FileNotFoundError, NotADirectoryError):
            files.invalidate_cache(self.root)
            for path in sorted(files.ls(self.root, detail=False)):
                if entry := _ENTRY.fullmatch(path.rpartition("/")[2]):
                    self._names.setdefault(entry["key"], []).append(entry[0])

    def keys(self, name: str) -> list[str]:
        """The keys that `make_key` gave for this name."""
        return [key for key in self._names if key.rpartition("-")[0] == name]

    def find(self, key: str) -> Path | None:
        """A local file with the table, or None if there is no sound one."""
        if key not in self._used:
            for name in self._names.get(key, []):
                with suppress(OSError):
                    data = self.files.cat_file(f"{self.root}/{name}")
                    if name == _file_name(key, data):
                        return self._use(key, name, data)
        return self._used.get(key)

    def path(self, key: str) -> Path:
        """The local file of a table that was found or put."""
        return self._used[key]

    def key(self, path: Path) -> str:
        """The inverse of `path`."""
        return path.name.rpartition("-")[0]

    def put(self, key: str, data: bytes) -> Path:
        """Keep a table's Parquet bytes, and give a local file with them."""
        name = _file_name(key, data)
        try:
            self.files.pipe_file(f"{self.root}/{name}", data)
            self._names[key] = [name]
            return self._use(key, name, data)
        except OSError as error:
            raise cannot_write(self.root, error) from error

    def prune(self, keep: set[str]) -> None:
        """Delete a local workspace's oldest entries, past the spare, but those found, put or to keep."""
        kept = {Path(self.root, name) for key in keep for name in self._names.get(key, [])}
        used = kept | set(self._used.values())
        entries = {path: path.stat() for path in Path(self.root).glob("*") if _ENTRY.fullmatch(path.name)}
        spare = max(_SPARE_BYTES, sum(status.st_size for path, status in entries.items() if path in used))
        for path in sorted(entries.keys() - used, key=lambda path: -entries[path].st_mtime):
            spare -= entries[path].st_size
            if spare < 0:
                with suppress(OSError):
                    path.unlink()

    def _use(self, key: str, name: str, data: bytes) -> Path:
        path = Path(self._mirror or self.root, name)
        if self._mirror is not None:
            path.write_bytes(data)
        else:
            with suppress(OSError):
                os.utime(path)
        self._used[key] = path
        return path


def cannot_write(workspace: object, error: OSError) -> KgbuildError:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    remedy = (
        "Free some space and run the command again, which resumes," if full else "Check the output's path,"
    )
    return KgbuildError(
        f"Cannot write to the workspace {workspace}: {error.strerror or error}. {remedy} or name another folder "
        "with --workspace."
    )


def _file_name(key: str, data: bytes) -> str:
    return f"{key}-{zlib.crc32(data):08x}.parquet"
