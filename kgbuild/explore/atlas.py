"""Knowledge indexed for looking things up."""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from functools import cached_property
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from kgbuild.explore.names import Names
from kgbuild.knowledge import Fact, IsA, Knowledge, Restriction

if TYPE_CHECKING:
    from kgbuild.ontology import Ontology

_OPENED: WeakKeyDictionary[Ontology, tuple[list, Atlas]] = WeakKeyDictionary()


class Atlas:
    """The statements of each entity. `parents` and `children` include the implied edges."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge, self.entities = knowledge, knowledge.entities
        self.links = {link.entity: link for link in sorted(knowledge.links, key=lambda link: link.close)}
        self.parents: dict[str, list[IsA]] = defaultdict(list)
        self.children: dict[str, list[IsA]] = defaultdict(list)
        self.facts: dict[str, list[Fact]] = defaultdict(list)
        self.restrictions: dict[str, list[Restriction]] = defaultdict(list)
        for edge in knowledge.is_a:
            self.parents[edge.child].append(edge)
            self.children[edge.parent].append(edge)
        for fact in knowledge.facts:
            self.facts[fact.subject].append(fact)
            self.facts[fact.object].append(fact)
        for restriction in knowledge.restrictions:
            self.restrictions[restriction.subject].append(restriction)
        self.properties = {
            name: label for relation in knowledge.relations for name, label in (relation[:2], relation[2:])
        }

    def prepare(self) -> None:
        """Make now the tables that a first look-up would have to wait for."""
        _ = self.roots, self.by_label
        self.names.prepare()

    def label(self, name: str) -> str:
        return self.entities[name].label

    @cached_property
    def names(self) -> Names:
        return Names(self.entities)

    @cached_property
    def by_label(self) -> dict[str, str]:
        return {entity.label: name for name, entity in self.entities.items() if not entity.deprecated}

    def ancestors(self, name: str, least: float = 0) -> dict[str, float]:
        """All that lies above the entity, each with the confidence of its surest chain."""
        found: dict[str, float] = {}
        todo = [(-1.0, name)]
        while todo:
            negated, node = heapq.heappop(todo)
            if node not in found:
                found[node] = -negated
                for edge in self.parents.get(node, ()):
                    if edge.grounds.confidence >= least:
                        heapq.heappush(todo, (negated * edge.grounds.confidence, edge.parent))
        del found[name]
        return found

    def kinds(self, name: str, least: float = 0) -> list[IsA]:
        """The asserted edges right below the entity, those of the largest and commonest kinds first."""
        edges = (e for e in self.children.get(name, ()) if not e.implied and e.grounds.confidence >= least)
        return sorted(edges, key=lambda edge: self.prominence(edge.child))

    def prominence(self, name: str) -> tuple[int, int, str]:
        """A key that sorts the large and the common first."""
        return -self.sizes[name], -self.entities[name].frequency, self.entities[name].label

    @cached_property
    def sizes(self) -> Counter[str]:
        """The number of entities below each, at any depth."""
        return Counter(above for name in list(self.parents) for above in self.ancestors(name))

    @cached_property
    def roots(self) -> list[str]:
        """The entities without a parent, the largest first."""
        tops = (name for name, e in self.entities.items() if not (self.parents.get(name) or e.deprecated))
        return sorted(tops, key=self.prominence)


def pending_reviews(ontology: Ontology) -> list:
    """The reviews beside the ontology, which it may not hold yet."""
    from kgbuild.reviews import default_path, read_reviews

    return read_reviews(default_path(ontology.path)) if ontology.path else []


def atlas_of(ontology: Ontology) -> Atlas:
    """The ontology with its reviews applied. It is indexed anew only when they change."""
    from kgbuild.reviews import reviewed

    reviews = pending_reviews(ontology)
    if ontology not in _OPENED or _OPENED[ontology][0] != reviews:
        _OPENED[ontology] = reviews, Atlas(reviewed(ontology))
    return _OPENED[ontology][1]
