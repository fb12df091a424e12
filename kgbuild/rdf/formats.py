"""Reading an ontology file, whatever its syntax."""

from pathlib import Path

from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath


def read_as_turtle(path: StrPath) -> str:
    """The ontology as Turtle. A Turtle file is given as it is, and its syntax is checked when it is used."""
    try:
        return Path(path).read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise KgbuildError(
            f"Cannot read {path}: {error}. Name an ontology that `kgbuild build` wrote."
        ) from error
