"""Sharing work out among processes."""

import hashlib
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import loky
import numpy as np
import polars as pl

from kgbuild.corpus import Shard
from kgbuild.execution.stages import Stage, Tables, process_shard, table_paths
from kgbuild.files import replacing
from kgbuild.inference import Floats
from kgbuild.progress import Progress
from kgbuild.settings import Settings

_ONE_THREAD = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"], "1")
_CHUNK = 500


class Runner:
    def __init__(self, folder: Path, settings: Settings, progress: Progress) -> None:
        self.folder, self.settings, self.progress = folder, settings, progress
        self.jobs = settings.jobs or loky.cpu_count()

    def map(self, function: Callable[..., Any], calls: Iterable[tuple]) -> Iterator[Any]:
        """The results of `function(*call)` in order, computed by the workers."""
        if self.jobs == 1:
            yield from (function(*call) for call in calls)
            return
        pool, pending = loky.get_reusable_executor(self.jobs, timeout=600, env=_ONE_THREAD), deque()
        for call in calls:
            pending.append(pool.submit(function, *call))
            if len(pending) > 4 * self.jobs:
                yield pending.popleft().result()
        yield from (future.result() for future in pending)

    def first_pass(self, shards: Iterable[Shard], stages: Sequence[Stage]) -> Tables:
        """Parse the shards and run the stages on them, where the workspace lacks the result."""
        tables = Tables([], 0)

        def calls() -> Iterator[tuple]:
            for shard in shards:
                paths = table_paths(self.folder, shard, stages, self.settings.model)
                tables.shards.append(paths)
                tables.words += sum(text.count(" ") + 1 for text in shard.texts)
                if not all(path.exists() for path in paths.values()):
                    yield shard, paths, stages, self.settings.model

        for _ in self.map(process_shard, calls()):
            self.progress.stage(f"Reading: {tables.words:,} words")
        return tables

    def score(self, name: str, version: str, model: Callable[[list], Floats], items: Sequence) -> Floats:
        """A row of `model`'s result for each item. It sees only the distinct items that it has not seen.

        Items are told apart by their `repr`, and a row must not depend on the other items.
        """
        if not items:
            return model([])
        path = self.folder / "scores" / f"{name}-{version}.parquet"
        keys = [hashlib.blake2b(repr(item).encode(), digest_size=16).digest() for item in items]
        known: dict[bytes, np.ndarray] = {}
        if path.exists():
            stored = pl.read_parquet(path)
            known = dict(zip(stored["key"], stored["row"].to_numpy(), strict=True))
        new = {key: item for key, item in zip(keys, items, strict=True) if key not in known}
        if new:
            todo = list(new.values())
            chunks = ((todo[start : start + _CHUNK],) for start in range(0, len(todo), _CHUNK))
            known |= zip(new, np.concatenate(list(self.map(model, chunks))), strict=True)
            with replacing(path) as scratch:
                pl.DataFrame({"key": list(known), "row": np.array(list(known.values()))}).write_parquet(
                    scratch
                )
        return np.array([known[key] for key in keys])


@contextmanager
def open_runner(settings: Settings, progress: Progress) -> Iterator[Runner]:
    """A runner on the settings' workspace, or on a temporary one."""
    with ExitStack() as stack:
        folder = settings.workspace or stack.enter_context(tempfile.TemporaryDirectory())
        yield Runner(Path(folder), settings, progress)
