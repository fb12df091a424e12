"""What a build found, in a few lines."""

from collections import Counter

from kgbuild.knowledge import Knowledge


def counts(knowledge: Knowledge) -> dict[str, int]:
    """A learned edge is an asserted one that the text supports: WordNet alone did not give it."""
    entities = [entity for entity in knowledge.entities.values() if not entity.deprecated]
    edges = [edge for edge in knowledge.is_a if not edge.implied]
    return {
        "classes": sum(not entity.individual for entity in entities),
        "individuals": sum(entity.individual for entity in entities),
        "learned is-a edges": sum(edge.grounds.methods != ("wordnet",) for edge in edges),
        "is-a edges from WordNet": sum(edge.grounds.methods == ("wordnet",) for edge in edges),
        "facts": len(knowledge.facts),
        "type constraints": sum(restriction.kind == "only" for restriction in knowledge.restrictions),
        "existential restrictions": sum(restriction.kind == "some" for restriction in knowledge.restrictions),
    }


def largest_classes(knowledge: Knowledge, most: int) -> list[tuple[str, int]]:
    """The labels of the corpus's own classes with the most direct kinds and instances, and how many."""
    entities = knowledge.entities
    sizes = Counter(
        edge.parent for edge in knowledge.is_a if not (edge.implied or entities[edge.parent].from_wordnet)
    )
    return [(entities[name].label, size) for name, size in sizes.most_common(most)]
