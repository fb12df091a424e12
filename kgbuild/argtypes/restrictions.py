"""From a build's facts to type rules, and from those to OWL restrictions."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kgbuild.argtypes.generalise import Generaliser, Pair
from kgbuild.argtypes.safety import Demands, both_ways
from kgbuild.argtypes.taxonomy import Taxonomy
from kgbuild.knowledge import Entity, Grounds, Knowledge, Restriction, TypeRule, rounded
from kgbuild.relations import Findings
from kgbuild.wordnet import wordnet

# A tenth of the facts are wrong and many rejected pairs are related, so no broad rule is free of error.
MIN_RULE_PRECISION, MIN_RULE_SUPPORT = 0.7, 3
MIN_CONFIDENCE = 0.8
"""The default cut-off. Restrictions have logical force, so a lower cut-off does not bring more of them."""

# Chosen with benchmarks/restrictions.py on openstax-biology: less support admitted fewer unseen facts, and a
# smaller share left most facts without a restriction.
MIN_ONLY_SUPPORT, MAX_FILLER_SHARE = 10, 0.8

GENERIC_RELIABILITY = 0.9
"""About how often a plain generic sentence about a specific class is true of every member."""
# A `some` on a large class has exceptions, and a rare term is often a passing phrase such as "hot object".
_MAX_SOME_SIZE, _MIN_SOME_FREQUENCY = 20, 3
_MAX_SENSES, _MAIN_SENSE_SHARE = 2, 0.8


def add_restrictions(knowledge: Knowledge, findings: Findings) -> None:
    """Fill in `type_rules` and `restrictions` from the finished taxonomy and the accepted facts.

    `findings` must be under the entities' ids. What `kgbuild.argtypes.enforce` checks holds of the result.
    """
    taxonomy = Taxonomy(knowledge)
    knowledge.type_rules = list(_type_rules(knowledge, findings, taxonomy))
    knowledge.restrictions = list(_somes(knowledge, findings, taxonomy))
    demands = Demands(knowledge, taxonomy)
    rules = both_ways(knowledge, ((r.subject_type, r.relation, r.object_type) for r in knowledge.type_rules))
    subjects = _only_subjects(knowledge, taxonomy)
    for name in sorted(rules):
        knowledge.restrictions += _onlys(name, rules[name], subjects, taxonomy, demands)
    knowledge.restrictions.sort()


def _type_rules(knowledge: Knowledge, findings: Findings, taxonomy: Taxonomy) -> Iterator[TypeRule]:
    positives, negatives = defaultdict(list), defaultdict(list)
    for subject, name, target, _ in knowledge.facts:
        positives[name].append((subject, target))
    for subject, name, target in findings.rejected:
        if subject in knowledge.entities and target in knowledge.entities:
            negatives[name].append((subject, target))
    for name in sorted(positives):
        learner = Generaliser(taxonomy, positives[name], negatives[name], min_precision=MIN_RULE_PRECISION)
        for rule in learner.rules():
            if rule.positives >= MIN_RULE_SUPPORT and taxonomy.classes.issuperset(rule.types):
                yield TypeRule(name, *rule.types, round(rule.precision, 3), rule.positives)


def _somes(knowledge: Knowledge, findings: Findings, taxonomy: Taxonomy) -> Iterator[Restriction]:
    accepted = both_ways(knowledge, (fact[:3] for fact in knowledge.facts))
    stated = {(name, pair) for name, pairs in accepted.items() for pair in pairs}
    sizes = Counter(above for name in knowledge.entities for above in taxonomy.ancestors(name))
    for subject, name, target, grounds in findings.generic:
        if (name, (subject, target)) not in stated or not taxonomy.classes.issuperset([subject, target]):
            continue
        entity, confidence = knowledge.entities[subject], rounded(grounds.confidence * GENERIC_RELIABILITY)
        specific = sizes[subject] <= _MAX_SOME_SIZE and entity.frequency >= _MIN_SOME_FREQUENCY
        if specific and confidence >= MIN_CONFIDENCE and _has_one_meaning(entity):
            grounds = grounds._replace(confidence=confidence, methods=("generic-sentence",))
            yield Restriction(subject, name, "some", (target,), grounds)


def _only_subjects(knowledge: Knowledge, taxonomy: Taxonomy) -> set[str]:
    """The classes that the corpus names, in a known sense. It has not seen enough of WordNet's upper classes."""
    aligned = {link.entity for link in knowledge.links if link.close}
    return {
        name
        for name, entity in knowledge.entities.items()
        if name in taxonomy.classes and not entity.from_wordnet and _has_one_meaning(entity)
        if name in aligned or len(wordnet().senses(entity.label.lower())) <= _MAX_SENSES
    }


def _has_one_meaning(entity: Entity) -> bool:
    """Whether the term means the same wherever it stands. "Body" and "wall" take their sense from context."""
    counts = wordnet().counts(entity.label.lower())
    return len(counts) <= _MAX_SENSES or counts[0] > _MAIN_SENSE_SHARE * (sum(counts) + 1)


def _onlys(
    name: str, rules: list[Pair], subjects: set[str], taxonomy: Taxonomy, demands: Demands
) -> list[Restriction]:
    """From the top down, a restriction on each class that gives a much narrower one than those above it."""
    counts = Counter(
        above for subject, _ in demands.facts[name].pairs for above in taxonomy.ancestors(subject)
    )
    supported = [s for s, count in counts.items() if count >= MIN_ONLY_SUPPORT and s in subjects]
    found: dict[str, Restriction] = {}
    shares: dict[str, float] = {}
    for subject in sorted(supported, key=lambda s: (len(taxonomy.ancestors(s)), s)):
        ranges = {target for owner, target in rules if taxonomy.overlap(subject, owner)}
        fillers = taxonomy.cover(ranges | demands.values(subject, name)) if ranges else None
        if fillers is None:
            continue
        stated, share = demands.stated(subject, name), taxonomy.share(fillers)
        confidence = _admission_rate(stated, fillers, taxonomy)
        limit = min([MAX_FILLER_SHARE, *(shares[s] / 2 for s in taxonomy.ancestors(subject) if s in shares)])
        if confidence >= MIN_CONFIDENCE and share <= limit:
            grounds = Grounds(round(confidence, 3), ("argument-types",), len(stated))
            found[subject], shares[subject] = (
                Restriction(subject, name, "only", tuple(fillers), grounds),
                share,
            )
    return list(found.values())


def _admission_rate(values: list[str], fillers: list[str], taxonomy: Taxonomy) -> float:
    """The chance that the next value is admitted too: by Good and Turing, fillers seen once are the rest."""
    seen = Counter(filler for value in values for filler in taxonomy.ancestors(value).intersection(fillers))
    return 1 - (sum(count == 1 for count in seen.values()) + 1) / (len(values) + 1)
