"""The speed ratio: stock spaCy's time merely to parse a corpus, over a cold build's, on all cores.

python -m benchmarks.speed CORPUS... [--whole-script] [--keep FOLDER]
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import loky
import spacy

from benchmarks.builds import measure_build
from kgbuild.assets import parser_folder
from kgbuild.corpus import make_shards, read_documents
from kgbuild.execution.models import fetch_models
from kgbuild.progress import Progress

_SCRIPT = (
    "import spacy, sys; list(spacy.load(sys.argv[1]).pipe(sys.stdin.read().splitlines(), batch_size=64))"
)


def stock_seconds(paragraphs: list[str]) -> float:
    nlp = spacy.load(parser_folder())
    started = time.perf_counter()
    for _ in nlp.pipe(paragraphs, batch_size=64, n_process=loky.cpu_count()):
        pass
    return time.perf_counter() - started


def script_seconds(paragraphs: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", _SCRIPT, parser_folder()], input="\n".join(paragraphs).encode(), check=True
    )
    return time.perf_counter() - started


def main(corpora: list[Path], whole_script: bool, keep: Path | None) -> None:
    fetch_models(Progress())
    baseline = script_seconds if whole_script else stock_seconds
    for corpus in corpora:
        paragraphs = [
            text for shard in make_shards(read_documents([corpus], Progress())) for text in shard.texts
        ]
        with tempfile.TemporaryDirectory() as folder:
            build = measure_build(corpus, Path(folder, corpus.name.partition(".")[0] + ".ttl"))
            if keep:
                shutil.copytree(folder, keep, dirs_exist_ok=True)
        stock, words = baseline(paragraphs), sum(text.count(" ") + 1 for text in paragraphs)
        print(
            f"{corpus.name}: {words:,} words; stock {stock:.1f} s, build {build.total.seconds:.1f} s, "
            f"ratio {stock / build.total.seconds:.2f}; {build.total.memory / 1e9:.2f} GB"
        )
        for stage, cost in build.stages.items():
            print(f"    {stage}: {cost.seconds:.1f} s", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument(
        "--whole-script", action="store_true", help="count loading spaCy too, as for one article"
    )
    parser.add_argument("--keep", type=Path, help="a folder to copy each build and its workspace to")
    main(**vars(parser.parse_args()))
