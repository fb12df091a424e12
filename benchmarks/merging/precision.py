"""The share of a merge's matches and attachments that are right, from model-labelled samples.

python -m benchmarks.merging.precision draw LEARNED.ttl ONTOLOGY --seed N > SAMPLE.tsv
python -m benchmarks.merging.precision score

Write 1 or 0 in a drawn sample's column `right`, and keep it in samples/ beside this file. A match is right if
the two mean the same. An attachment is right if the new term is whole and well formed, and is a kind or an
instance of the existing one in the ontology's sense of it (or, in a SKOS vocabulary, a narrower topic).
"""

import argparse
import random
import sys
from pathlib import Path

import kgbuild
from kgbuild.merge.vocabularies import Vocabulary
from kgbuild.rdf.formats import read_rdf
from kgbuild.rdf.outline import Outline
from kgbuild.rows import Format, format_rows
from kgbuild.tabular import read_table

SAMPLES = Path(__file__).with_name("samples")
SAMPLE_SIZE = 200
COLUMNS = ("kind", "right", "learned", "learned_parents", "existing", "existing_parents", "existing_iri")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["draw", "score"])
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.action == "draw":
        draw(*options.files, random.Random(options.seed))
        return
    for path in sorted(SAMPLES.glob("*.tsv")):
        name, rows = path.name.partition(".")[0], read_table(path, ["kind", "right"])
        for kind in ("match", "attachment"):
            labels = [int(row["right"]) for row in rows if row["kind"] == kind]
            print(f"{name}\t{kind}\t{sum(labels)} of {len(labels)}\t{sum(labels) / len(labels):.1%}")


def draw(learned: Path, existing: Path, generator: random.Random) -> None:
    ontology = kgbuild.load(learned)
    merged = ontology.merge(existing)
    print(merged.summary(), file=sys.stderr)
    ours = Vocabulary.of_learned(ontology.knowledge)
    theirs = Vocabulary.of_existing(Outline(read_rdf(existing).quads))
    ids = {ontology.knowledge.iri(name): name for name in ours.names}
    pairs = {
        "match": [match[:2] for match in merged.matches],
        "attachment": [(ids[edge.child], edge.parent) for edge in merged.attachments],
    }
    rows = [
        (kind, "", *shown(ours, name), *shown(theirs, iri), iri)
        for kind, own in pairs.items()
        for name, iri in sorted(
            generator.sample(own, min(SAMPLE_SIZE, len(own))), key=lambda pair: pair[::-1]
        )
    ]
    sys.stdout.write(format_rows(COLUMNS, rows, Format.TSV))


def shown(vocabulary: Vocabulary, node: str) -> tuple[str, str]:
    return vocabulary.label(node), "; ".join(map(vocabulary.label, vocabulary.parents[node][:2]))


if __name__ == "__main__":
    main()
