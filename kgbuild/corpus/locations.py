"""Paths and fsspec URLs."""

import os

import fsspec
from fsspec import AbstractFileSystem
from fsspec.implementations.local import LocalFileSystem, make_path_posix

from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath


def locate(location: StrPath) -> tuple[AbstractFileSystem, str]:
    """The file system of a local path or of a URL such as ``s3://bucket/key``, and the path in it."""
    location = os.fspath(location)
    if "://" not in location:
        return LocalFileSystem(), make_path_posix(os.path.abspath(os.path.expanduser(location)))  # noqa: PTH100, PTH111
    try:
        return fsspec.url_to_fs(location)
    except (ImportError, ValueError, OSError) as error:
        raise KgbuildError(
            f"Cannot open {location}: {error}. Check the URL, and install its fsspec package."
        ) from error
