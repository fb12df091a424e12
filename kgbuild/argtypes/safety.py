"""Keeping `only` restrictions in agreement with the facts and the `some` restrictions."""

from collections import defaultdict
from collections.abc import Iterable

from kgbuild.argtypes.generalise import Examples, Pair
from kgbuild.argtypes.taxonomy import MAX_FILLERS, Taxonomy
from kgbuild.knowledge import Knowledge, Restriction


def both_ways(knowledge: Knowledge, triples: Iterable[tuple[str, str, str]]) -> dict[str, list[Pair]]:
    """For each property and each inverse, the pairs that the triples put in it."""
    inverse = {relation.name: relation.inverse for relation in knowledge.relations}
    inverse |= {other: name for name, other in inverse.items()}
    pairs = defaultdict(list)
    for subject, name, target in triples:
        pairs[name].append((subject, target))
        if name in inverse:
            pairs[inverse[name]].append((target, subject))
    return pairs


class Demands:
    """What an `only` restriction must admit.

    That is each value of a fact about the class or a subclass, and each filler of a `some` that can
    hold of one of its members. Otherwise a reasoner could infer an is-a that nobody asserted.
    """

    def __init__(self, knowledge: Knowledge, taxonomy: Taxonomy) -> None:
        self._taxonomy = taxonomy
        stated = both_ways(knowledge, (fact[:3] for fact in knowledge.facts))
        self.facts = {name: Examples(taxonomy, pairs) for name, pairs in stated.items()}
        somes = (r for r in knowledge.restrictions if r.kind == "some")
        self._somes = both_ways(knowledge, ((r.subject, r.property, f) for r in somes for f in r.fillers))

    def stated(self, subject: str, name: str) -> list[str]:
        """The value of each fact."""
        facts = self.facts.get(name)
        return [facts.pairs[number][1] for number in facts.under(0, subject)] if facts else []

    def values(self, subject: str, name: str) -> set[str]:
        somes = (value for owner, value in self._somes[name] if self._taxonomy.overlap(subject, owner))
        return {*self.stated(subject, name), *somes}


def enforce(knowledge: Knowledge) -> None:
    """Make the restrictions safe again after entities, edges or facts have changed.

    Rules and restrictions on what is gone are dropped, as is a `some` whose fact is gone. An `only` that no
    longer admits all that it must is widened, or else dropped.
    """
    taxonomy = Taxonomy(knowledge)
    classes = taxonomy.classes
    knowledge.type_rules = [r for r in knowledge.type_rules if {r.subject_type, r.object_type} <= classes]
    stated = {
        name: set(pairs) for name, pairs in both_ways(knowledge, (f[:3] for f in knowledge.facts)).items()
    }

    def stands(restriction: Restriction) -> bool:
        subject, name, kind, fillers, _ = restriction
        backed = all(filler in classes and (subject, filler) in stated.get(name, ()) for filler in fillers)
        return subject in classes and (kind == "only" or backed)

    knowledge.restrictions = list(filter(stands, knowledge.restrictions))
    demands = Demands(knowledge, taxonomy)
    widened = (r if r.kind == "some" else _widened(r, taxonomy, demands) for r in knowledge.restrictions)
    knowledge.restrictions = [restriction for restriction in widened if restriction is not None]


def _widened(only: Restriction, taxonomy: Taxonomy, demands: Demands) -> Restriction | None:
    fillers = [filler for filler in only.fillers if filler in taxonomy.classes]
    values = demands.values(only.subject, only.property)
    missing = {value for value in values if not taxonomy.admits(fillers, value)}
    if not missing and len(fillers) == len(only.fillers) <= MAX_FILLERS:
        return only
    # Without a class that it once admitted the restriction would say more than was learned.
    wider = taxonomy.cover({*fillers, *missing}) if len(fillers) == len(only.fillers) else None
    return only._replace(fillers=tuple(wider)) if wider else None
