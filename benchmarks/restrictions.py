"""Whether the `only` restrictions learned from half of a corpus's documents hold for the other half's facts.

    python -m benchmarks.restrictions CORPUS FOLDER

Each half is built by itself. Entities are matched by WordNet sense, else by label, and both halves' is-a edges
say what an argument is. A restriction applies to a fact if its class is above the subject (or, for an inverse
property, the object). The fact is admitted if it meets all that apply.
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import networkx as nx

import kgbuild
from kgbuild.corpus import read_documents
from kgbuild.knowledge import Knowledge
from kgbuild.progress import Progress

_SHUFFLES = 20


def common_names(knowledge: Knowledge) -> dict[str, str]:
    senses = {link.entity: link.synset for link in knowledge.links if link.close}
    return {name: senses.get(name, entity.label) for name, entity in knowledge.entities.items()}


def compare(learned: Knowledge, other: Knowledge) -> dict[str, float]:
    """The shares of `other`'s facts that the restrictions apply to, admit, and exclude once shuffled."""
    graph, names = nx.DiGraph(), [common_names(learned), common_names(other)]
    for knowledge, name in zip((learned, other), names, strict=True):
        graph.add_edges_from((name[edge.child], name[edge.parent]) for edge in knowledge.is_a)
        graph.add_edges_from((name[n], entity.label) for n, entity in knowledge.entities.items())
        graph.add_edges_from((entity.label, name[n]) for n, entity in knowledge.entities.items())
    onlys = defaultdict(list)
    for subject, relation, kind, fillers, _ in learned.restrictions:
        if kind == "only":
            onlys[relation].append((names[0][subject], {names[0][filler] for filler in fillers}))
    inverse = {relation.name: relation.inverse for relation in learned.relations}
    facts = [(names[1][fact.subject], fact.relation, names[1][fact.object]) for fact in other.facts]
    above = {term: {term, *nx.descendants(graph, term)} for fact in facts for term in fact[::2]}

    def verdicts(subject: str, relation: str, target: str) -> list[bool]:
        ways = ((subject, relation, target), (target, inverse[relation], subject))
        return [
            bool(above[b] & fillers) for a, p, b in ways for owner, fillers in onlys[p] if owner in above[a]
        ]

    applied = [fact for fact in facts if verdicts(*fact)]
    shuffler, excluded = random.Random(0), 0
    for _ in range(_SHUFFLES):
        targets = shuffler.sample([fact[2] for fact in applied], len(applied))
        excluded += sum(not all(verdicts(s, p, o)) for (s, p, _), o in zip(applied, targets, strict=True))
    return {
        "apply": len(applied) / len(facts),
        "admit": sum(all(verdicts(*fact)) for fact in applied) / max(len(applied), 1),
        "exclude when shuffled": excluded / _SHUFFLES / max(len(applied), 1),
    }


def main(corpus: Path, folder: Path) -> None:
    documents = list(read_documents([corpus], Progress()))
    halves = [
        kgbuild.build(documents[n::2], output=folder / f"half-{n}.ttl", jobs=1).knowledge for n in (0, 1)
    ]
    for learned, other in (halves, halves[::-1]):
        count = sum(restriction.kind == "only" for restriction in learned.restrictions)
        figures = ", ".join(f"{name} {share:.1%}" for name, share in compare(learned, other).items())
        print(f"{count} restrictions on {len(other.facts)} facts: {figures}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
