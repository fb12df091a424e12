"""The precision of a build's facts and restrictions, from uniform samples.

    python -m benchmarks.facts draw ONTOLOGY facts|some|only|RELATION SEED SAMPLE.tsv
    python -m benchmarks.facts score [SAMPLE.tsv ...]

`draw` prints each statement with its evidence and without its confidence, and writes the sample without the
sentences. Fill in the column `right` with 1 or 0. The samples in labels/ are model-labelled.
"""

import random
import sys
from pathlib import Path

import polars as pl
from scipy.stats import binomtest

import kgbuild
from kgbuild.knowledge import Grounds, Knowledge

SAMPLE_SIZE, RELATION_SAMPLE_SIZE = 200, 40
LABELS = Path(__file__).with_name("labels")


def statements(knowledge: Knowledge, kind: str) -> list[tuple[str, str, str, Grounds]]:
    def label(name: str) -> str:
        return knowledge.entities[name].label

    if kind in ("some", "only"):
        return [
            (label(r.subject), f"{r.property} {kind}", " | ".join(map(label, r.fillers)), r.grounds)
            for r in sorted(knowledge.restrictions)
            if r.kind == kind
        ]
    facts = (fact for fact in sorted(knowledge.facts) if kind in ("facts", fact.relation))
    return [(label(fact.subject), fact.relation, label(fact.object), fact.grounds) for fact in facts]


def draw(ontology: str, kind: str, seed: str, path: str) -> None:
    found = statements(kgbuild.load(ontology).knowledge, kind)
    size = SAMPLE_SIZE if kind in ("facts", "some", "only") else RELATION_SAMPLE_SIZE
    rows = []
    for number, (*triple, grounds) in enumerate(random.Random(seed).sample(found, min(size, len(found)))):
        print(number, *triple, *(evidence.quote for evidence in grounds.evidence), sep="\t")
        sources = " ".join(evidence.source for evidence in grounds.evidence)
        rows.append((*triple, sources, grounds.confidence, len(found), None))
    columns = ["subject", "relation", "object", "sources", "confidence", "drawn from", "right"]
    pl.DataFrame(rows, schema=columns, orient="row").write_csv(path, separator="\t")


def score(*paths: str | Path) -> None:
    for path in map(Path, paths or sorted([*LABELS.glob("facts-*.tsv"), *LABELS.glob("restrictions-*.tsv")])):
        sample = pl.read_csv(path, separator="\t")
        right = sample["right"].sum()
        low, high = binomtest(right, len(sample)).proportion_ci(method="wilson")
        print(
            f"{path.stem}: {right} of {len(sample)} right, {right / len(sample):.1%} ({low:.0%} to {high:.0%}); "
            f"mean confidence {sample['confidence'].mean():.1%}; drawn from {sample['drawn from'][0]:,}"
        )
        if path.stem.startswith("facts") and sample["relation"].n_unique() > 1:
            counts = sample.group_by("relation").agg(pl.sum("right"), pl.len()).sort("relation")
            print("  " + ", ".join(f"{name} {good}/{count}" for name, good, count in counts.iter_rows()))


if __name__ == "__main__":
    {"draw": draw, "score": score}[sys.argv[1]](*sys.argv[2:])
