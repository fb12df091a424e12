"""What a build found, in a few lines."""

import re
from collections import Counter

from kgbuild.knowledge import Knowledge


def counts(knowledge: Knowledge) -> dict[str, int]:
    """A learned edge is an asserted one that the text supports: neither WordNet alone nor a person gave it."""
    entities = [entity for entity in knowledge.entities.values() if not entity.deprecated]
    edges = [edge for edge in knowledge.is_a if not edge.implied]
    return {
        "classes": sum(not entity.individual for entity in entities),
        "individuals": sum(entity.individual for entity in entities),
        "learned is-a edges": sum(e.grounds.methods not in (("wordnet",), ("asserted",)) for e in edges),
        "is-a edges from WordNet": sum(edge.grounds.methods == ("wordnet",) for edge in edges),
        "facts": len(knowledge.facts),
        "type constraints": sum(restriction.kind == "only" for restriction in knowledge.restrictions),
        "existential restrictions": sum(restriction.kind == "some" for restriction in knowledge.restrictions),
    }


def in_words(numbers: dict[str, int]) -> str:
    """Such as "2 classes, 1 fact". Each name has its plural noun before any "from" or "already"."""
    plural = re.compile(r"(?<=ss|ch)es$|s(?= from| already|$)")
    parts = (f"{n:,} {plural.sub('', name, 1) if n == 1 else name}" for name, n in numbers.items() if n)
    return ", ".join(parts) or "nothing"


def largest_classes(knowledge: Knowledge, most: int) -> list[tuple[str, int]]:
    """The labels of the corpus's own classes with the most direct kinds and instances, and how many."""
    entities = knowledge.entities
    sizes = Counter(
        edge.parent for edge in knowledge.is_a if not (edge.implied or entities[edge.parent].from_wordnet)
    )
    return [(entities[name].label, size) for name, size in sizes.most_common(most)]
