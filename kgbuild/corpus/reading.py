"""Reading files and folders as documents."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import fsspec

from kgbuild.corpus.documents import Document
from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath
from kgbuild.progress import Progress


def read_documents(inputs: Iterable[StrPath | Document], progress: Progress) -> Iterator[Document]:
    for given in inputs:
        if isinstance(given, Document):
            yield given
            continue
        root = Path(given)
        if not root.exists():
            raise KgbuildError(f"{root} does not exist. Name a file or a folder of documents.")
        for path in sorted(root.rglob("*.*")) if root.is_dir() else [root]:
            name = path.relative_to(root.parent).as_posix()
            with fsspec.open(path, "rt", compression="infer", encoding="utf-8") as file:
                if ".jsonl" in path.suffixes:
                    yield from (Document(f"{name}/{r['id']}", r["text"]) for r in map(json.loads, file))
                else:
                    yield Document(name, file.read())
