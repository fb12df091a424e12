"""Writing files so that a failure leaves the old ones whole."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kgbuild.errors import KgbuildError

StrPath = str | os.PathLike[str]


@contextmanager
def replacing(path: StrPath) -> Iterator[Path]:
    """Yield a scratch path that takes the place of `path` if the block succeeds: all or nothing."""
    target = Path(path).resolve()
    scratch = target.with_name(f".{uuid.uuid4().hex[:12]}.{target.name}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    except OSError as error:
        raise KgbuildError(
            f"Cannot write {path}: {error.strerror or error}. Choose another path, or free some space."
        ) from error
    finally:
        if scratch.exists():
            scratch.unlink()


def write_text(path: StrPath, text: str) -> None:
    """Write UTF-8 text with its line ends as given, all or nothing."""
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode())
