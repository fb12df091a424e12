"""Edge precision, recall and F of `build --terms` on TExEval-2, with no corpus or with one.

python -m benchmarks.texeval ../shared [MIN_CONFIDENCE [INPUT...]]
"""

import sys
import tempfile
from pathlib import Path

import kgbuild

# The food gold standard comes from WordNet, so it tests nothing that uses WordNet.
TASKS = ("science", "environment_eurovoc")


def main(shared: str, least: str = "0.8", *inputs: str) -> None:
    folder = Path(shared) / "data" / "gold" / "texeval2"
    for task in TASKS:
        lines = (folder / f"{task}.taxo").read_text(encoding="utf-8").lower().splitlines()
        gold = {tuple(line.split("\t")[1:]) for line in lines}
        terms = (folder / f"{task}_en.csv").read_text(encoding="utf-8").splitlines()[1:]
        with tempfile.TemporaryDirectory() as scratch:
            (path := Path(scratch, "terms.txt")).write_text("\n".join(terms), encoding="utf-8")
            graph = kgbuild.build(map(Path, inputs), terms=path, min_confidence=float(least)).graph
        found = {tuple(graph.nodes[end]["label"].lower() for end in edge) for edge in graph.edges}
        right = len(found & gold)
        scores = right / len(found), right / len(gold), 2 * right / (len(found) + len(gold))
        print(
            f"{task}: {len(found)} edges; precision {scores[0]:.3f}, recall {scores[1]:.3f}, F {scores[2]:.3f}"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
