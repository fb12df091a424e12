"""The first pass: each shard is parsed once, and each stage makes a table of it."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl

import kgbuild
from kgbuild.corpus import Shard
from kgbuild.files import replacing
from kgbuild.knowledge import Evidence
from kgbuild.parsing import Parse
from kgbuild.terms.mentions import Mentions, find_mentions

_SHARD_BITS = 32


@cache
def fingerprint(*paths: str | Path) -> str:
    """A digest of these files and folders, which are absolute or relative to the package."""
    digest = hashlib.sha256()
    for path in (Path(kgbuild.__file__).parent / path for path in paths):
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.is_file() and file.suffix != ".pyc":
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


@dataclass(frozen=True)
class Stage:
    """A table made of each shard. `version` changes whenever `extract` could give another result.

    A column named `sentence` (Int64) numbers the shard's sentences, and `Tables` makes it unique.
    """

    name: str
    extract: Callable[[Parse, Mentions], pl.DataFrame]
    version: str


def table_paths(folder: Path, shard: Shard, stages: Sequence[Stage], model: str) -> dict[str, Path]:
    parsed = shard.digest() + model + fingerprint("parsing")
    keys = {"tokens": parsed, "sentences": parsed + fingerprint("corpus")}
    keys |= {s.name: parsed + fingerprint("terms/mentions.py", "terms/words.py") + s.version for s in stages}
    return {n: folder / n / f"{hashlib.sha256(k.encode()).hexdigest()[:32]}.parquet" for n, k in keys.items()}


def process_shard(shard: Shard, paths: dict[str, Path], stages: Sequence[Stage], model: str) -> None:
    def store(name: str, make: Callable[[], pl.DataFrame]) -> None:
        if not paths[name].exists():
            with replacing(paths[name]) as scratch:
                make().write_parquet(scratch, compression="lz4")

    def tokens() -> pl.DataFrame:
        from kgbuild.parsing.parser import load_parser

        return load_parser(model).table(shard.texts)

    store("tokens", tokens)
    parse = Parse.from_table(shard.texts, pl.read_parquet(paths["tokens"]))
    mentions = find_mentions(parse)
    store("sentences", lambda: shard.sentences(parse))
    for stage in stages:
        store(stage.name, lambda stage=stage: stage.extract(parse, mentions))


@dataclass
class Tables:
    """The first pass's results, over all shards."""

    shards: list[dict[str, Path]]
    words: int

    def scan(self, stage: str) -> pl.LazyFrame:
        """A stage's rows in the order of the text, with each `sentence` number unique in the corpus."""
        paths = [str(shard[stage]) for shard in self.shards]
        table = pl.scan_parquet(paths, include_file_paths="path", glob=False)
        if "sentence" in table.collect_schema():
            numbers = {path: number << _SHARD_BITS for number, path in enumerate(paths)}
            table = table.with_columns(pl.col("sentence") + pl.col("path").replace_strict(numbers))
        return table.drop("path")

    def cite(self, sentences: Iterable[int]) -> dict[int, Evidence]:
        """The evidence for each of these sentence numbers. Ask for many at once."""
        by_shard: dict[int, list[int]] = {}
        for sentence in set(sentences):
            by_shard.setdefault(sentence >> _SHARD_BITS, []).append(sentence)
        found = {}
        for shard, numbers in by_shard.items():
            table = pl.read_parquet(self.shards[shard]["sentences"], columns=["text", "source"])
            rows = table[[number - (shard << _SHARD_BITS) for number in numbers]].iter_rows()
            found |= {number: Evidence(*row) for number, row in zip(numbers, rows, strict=True)}
        return found
