"""The corpus's sentences in a full-text index, SQLite's FTS5, which is kept in the workspace."""

from __future__ import annotations

import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING

from kgbuild.errors import KgbuildError
from kgbuild.explore.doubts import workspace_of
from kgbuild.files import replacing

if TYPE_CHECKING:
    from kgbuild.execution.workspace import Workspace
    from kgbuild.ontology import Ontology

_NAME = "search-1-{}.sqlite"  # The number is the version of the format.
_MAX_SCORED = 20_000  # BM25 takes about two microseconds a passage, so this keeps a query near 50 ms.
_BEST = """
    SELECT text, source, -score FROM (
        SELECT * FROM (SELECT rowid AS id, bm25(passages) AS score FROM passages WHERE passages MATCH ? LIMIT ?)
        ORDER BY score, id LIMIT ?
    ) JOIN passages ON passages.rowid = id ORDER BY score, id
"""
_EARLIEST = """
    SELECT text, source, CAST(substr(source, instr(source, 'char=') + 5) AS INTEGER) AS start
    FROM passages WHERE passages MATCH ? AND start < ? ORDER BY start, rowid
"""


class PassageIndex:
    """Made on first use, in `folder` if that can be written to and else in memory. Threads may share it."""

    def __init__(self, workspace: Workspace, folder: Path) -> None:
        self._lock = threading.Lock()
        path = folder / _NAME.format(workspace.digest)
        with suppress(KgbuildError, OSError, sqlite3.Error):
            if folder.is_dir() and not _is_sound(path):
                with replacing(path) as scratch, closing(sqlite3.connect(scratch)) as database:
                    _fill(database, workspace)
                for old in set(folder.glob(_NAME.format("*"))) - {path}:
                    old.unlink()
        stored = _is_sound(path)
        self._database = sqlite3.connect(path if stored else ":memory:", check_same_thread=False)
        if not stored:
            _fill(self._database, workspace)

    def best(self, words: Sequence[str], limit: int) -> list[tuple[str, str, float]]:
        """The text, source and BM25 score of the passages that best match any of the words, by their stems."""
        with self._lock:
            counts = {term: self._count(term) for term in map(_quoted, words)}
            terms = sorted(filter(counts.get, counts), key=counts.__getitem__)
            cheap = sum(total <= _MAX_SCORED for total in accumulate(map(counts.__getitem__, terms)))
            rare, common = " OR ".join(terms[: cheap or 1]), " OR ".join(terms[cheap or 1 :])
            # Where words are too common to score all their passages, they count only beside a rarer one.
            found = self._ranked(f"({rare}) AND ({common})", limit) if common else []
            if rare and (cheap or len(found) < limit):
                sources = {row[:2] for row in found}
                found += [row for row in self._ranked(rare, limit) if row[:2] not in sources]
        return sorted(found, key=lambda row: -row[2])[:limit]

    def openings(self, words: Sequence[str], within: int) -> list[tuple[str, str]]:
        """The text and source of passages with all these words, among a document's first characters."""
        with self._lock:
            return [
                row[:2]
                for row in self._database.execute(_EARLIEST, (" AND ".join(map(_quoted, words)), within))
            ]

    def _ranked(self, query: str, limit: int) -> list[tuple[str, str, float]]:
        return self._database.execute(_BEST, (query, _MAX_SCORED, limit)).fetchall()

    def _count(self, query: str) -> int:
        return self._database.execute(
            "SELECT count(*) FROM passages WHERE passages MATCH ?", [query]
        ).fetchone()[0]


def open_index(ontology: Ontology) -> PassageIndex:
    """Raises KgbuildError without the workspace."""
    from kgbuild.execution.cache import FOLDER

    return PassageIndex(workspace_of(ontology), Path(ontology.workspace or "", FOLDER))


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _fill(database: sqlite3.Connection, workspace: Workspace) -> None:
    passages = workspace.passages().unique("text", keep="first", maintain_order=True).collect()
    with database:
        database.execute(
            "CREATE VIRTUAL TABLE passages USING fts5"
            "(text, source UNINDEXED, tokenize='porter unicode61 remove_diacritics 2')"
        )
        database.executemany("INSERT INTO passages VALUES (?, ?)", passages.iter_rows())
        database.execute("INSERT INTO passages(passages) VALUES ('optimize')")


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.execute(_BEST, ("a", 0, 0))
    except sqlite3.Error:
        return False
    return True
