"""Definition questions about subjects drawn at random from a corpus's titles.

    python -m benchmarks.exploring.definitions wikipedia-1.ttl ../shared/data/corpora/wikipedia-1.jsonl.xz

An answer is right if "the subject is a kind or an instance of it" is true, whole, and says something.
definitions.tsv holds the model-labelled answers. One that it lacks is printed, and counts as wrong.
"""

import argparse
import json
import lzma
import random
from pathlib import Path

import kgbuild
from kgbuild.explore import explain
from kgbuild.ontology import Ontology
from kgbuild.tabular import read_table

QUESTIONS = 50
LABELS = Path(__file__).with_name("definitions.tsv")


def answers(ontology: Ontology, title: str) -> list[str]:
    try:
        return [statement.object for statement in explain(ontology, f"What is {title}?").hypernyms[:5]]
    except kgbuild.KgbuildError:
        return []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("ontology", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--seed", type=int, default=2004)
    parser.add_argument("--no-workspace", action="store_true", help="answer from the Turtle alone")
    arguments = parser.parse_args()
    with lzma.open(arguments.corpus, "rt", encoding="utf-8") as lines:
        titles = random.Random(arguments.seed).sample(
            [json.loads(line)["title"] for line in lines], QUESTIONS
        )
    ontology = kgbuild.load(arguments.ontology)
    _ = ontology.knowledge
    if arguments.no_workspace:
        ontology.workspace = None
    rows = read_table(LABELS, ["title", "answer", "right"])
    labels = {(row["title"], row["answer"]): row["right"] == "yes" for row in rows}
    given = {title: answers(ontology, title) for title in titles}
    for title, own in given.items():
        if unlabelled := sorted(answer for answer in own if (title, answer) not in labels):
            print("unlabelled", title, *unlabelled, sep="\t")
    marks = [[labels.get((title, answer), False) for answer in own] for title, own in given.items()]
    first, any_of_five = sum(any(own[:1]) for own in marks), sum(map(any, marks))
    print(f"answered {sum(map(bool, marks))} of {QUESTIONS}")
    print(f"first right {first / QUESTIONS:.0%}, one of five right {any_of_five / QUESTIONS:.0%}")


if __name__ == "__main__":
    main()
