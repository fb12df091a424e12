"""The existing ontology as a merge sees it: with its imports, and without what the same source added before."""

from collections import defaultdict
from functools import cached_property

from pyoxigraph import Quad

from kgbuild.check.reasoner import Reasoner
from kgbuild.files import StrPath
from kgbuild.merge.earlier import Earlier, additions_iri, find_earlier
from kgbuild.merge.vocabularies import Vocabulary
from kgbuild.rdf.formats import read_rdf
from kgbuild.rdf.imports import missing_import, read_imports
from kgbuild.rdf.iris import KGB, OWL, RDF, fragment
from kgbuild.rdf.outline import OBJECT_PROPERTY_TYPES, Outline, reachable

_SAME_MEANING = {"component of": "part of", "has component": "has part"}
_LOOSE_LIMITS = ("domainIncludes", "rangeIncludes")


class Target:
    """`source` is the IRI of the learned ontology."""

    def __init__(self, path: StrPath, source: str) -> None:
        self.file, self.source = read_rdf(path), source
        imported, missing = read_imports(self.file)
        self.warnings = [missing_import(iri) for iri in missing if iri != additions_iri(source)]
        quads = [*self.file.quads, *(quad for file in imported for quad in file.quads)]
        self.outline = Outline(quads)
        self.earlier: Earlier = find_earlier(self.outline, quads, source)
        if self.earlier.stale:
            self.outline = Outline(self.kept(quads))

    def kept(self, quads: list[Quad]) -> list[Quad]:
        return [quad for quad in quads if quad not in self.earlier.stale] if self.earlier.stale else quads

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """Entities that the same source added are known by their IRIs, and so are not in it."""
        own = {node for node, source in self.outline.pairs(KGB.mergedFrom) if source == self.source}
        return Vocabulary.of_existing(self.outline, without=own)

    @cached_property
    def reasoner(self) -> Reasoner:
        return Reasoner(self.outline)

    def property_for(self, label: str) -> str | None:
        """The one live object property that means what a relation's label says, if there is one."""
        for name in (label, _SAME_MEANING.get(label, label)):
            if len(found := self._object_properties.get(_plain(name), [])) == 1:
                return found[0]
        return None

    def admits(self, name: str, subject: str, value: str) -> bool:
        """Whether the two are already in the property's domain and range, so that using it reclassifies nothing."""
        for end, (node, limits) in enumerate(zip((subject, value), self.reasoner.limits(name), strict=True)):
            types = set(self.reasoner.types(node))
            own = self.outline.nodes[name]
            expected = [
                kind for p, kinds in own.items() if fragment(p) == _LOOSE_LIMITS[end] for kind in kinds
            ]
            if not types.issuperset(limits) or (expected and types.isdisjoint(expected)):
                return False
        return True

    def allows_annotation(self, name: str) -> bool:
        """An object or data property cannot also be an annotation property."""
        logical = {*OBJECT_PROPERTY_TYPES, OWL.DatatypeProperty}
        return logical.isdisjoint(self.outline.all(name, RDF.type)) and name not in self._restricted

    def is_live(self, node: str) -> bool:
        return node in self.outline.kinds and node not in self.outline.deprecated

    def with_ancestors(self, nodes: list[str]) -> list[str]:
        return reachable(nodes, self.outline.parents.__getitem__, self.is_live)

    @cached_property
    def _restricted(self) -> set[str]:
        return {name for _, name in self.outline.pairs(OWL.onProperty)}

    @cached_property
    def _object_properties(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for node in self.outline.of_type(*OBJECT_PROPERTY_TYPES):
            if self.is_live(node) and not node.startswith(KGB.iri):
                for name in {_plain(name) for name in self.outline.names(node)}:
                    found[name].append(node)
        return found


def _plain(name: str) -> str:
    return name.lower().replace("_", " ").removeprefix("is ")
