"""Reading only what an ontology says around some entities, which is quicker than reading it all."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, Store

from kgbuild.knowledge import Entity, Knowledge
from kgbuild.rdf.reader import read_knowledge
from kgbuild.rdf.vocabulary import PREFIXES, expand

Node = NamedNode | BlankNode


def _term(name: str) -> NamedNode:
    return NamedNode(expand(name))


_IS_A = {_term("rdfs:subClassOf"), _term("rdf:type"), _term("kgb:impliedParent")}
_TYPE, _SOURCE, _TARGET = _term("rdf:type"), _term("owl:annotatedSource"), _term("owl:annotatedTarget")
_VOCABULARIES = tuple(PREFIXES.values())
_EVIDENCE = _term("kgb:evidence")


def labelled(store: Store) -> dict[str, Entity]:
    """Each IRI that has a label, with nothing but its labels."""
    texts = defaultdict(list)
    for predicate in ("rdfs:label", "skos:prefLabel", "skos:altLabel"):
        for quad in store.quads_for_pattern(None, _term(predicate), None):
            iri = quad.subject.value if isinstance(quad.subject, NamedNode) else ""
            if iri and isinstance(quad.object, Literal) and not iri.startswith(_VOCABULARIES):
                texts[iri].append(quad.object.value)
    return {iri: Entity(own[0], alt_labels=tuple(own[1:])) for iri, own in texts.items()}


def excerpt(store: Store, iris: Collection[str]) -> Knowledge:
    """All statements to and from these entities, the chains above them, and the edges of their siblings."""
    quads: dict[Node, list[Quad]] = {}

    def describe(node: Node) -> list[Quad]:
        if node not in quads:
            quads[node] = list(store.quads_for_pattern(node, None, None))
            for quad in quads[node]:
                if isinstance(quad.object, BlankNode) or quad.predicate == _EVIDENCE:
                    describe(quad.object)  # type: ignore[arg-type]
        return quads[node]

    def pointing_at(node: Node, predicate: NamedNode | None = None) -> Iterable[Node]:
        return (quad.subject for quad in store.quads_for_pattern(None, predicate, node))  # type: ignore[misc]

    def parents(node: Node) -> list[NamedNode]:
        above = (quad.object for quad in describe(node) if quad.predicate in _IS_A)
        return [o for o in above if isinstance(o, NamedNode) and not o.value.startswith(expand("owl:"))]

    centres = [NamedNode(iri) for iri in iris]
    chain: list[Node] = list(centres)
    for node in chain:
        chain += [parent for parent in parents(node) if parent not in chain]
        for axiom in pointing_at(node, _SOURCE):
            describe(axiom)
    for value in {
        quad.object for own in quads.values() for quad in own if isinstance(quad.object, NamedNode)
    }:
        describe(value)
    for centre in centres:
        for node in pointing_at(centre):
            describe(node)
        for parent in parents(centre):
            for node in (n for predicate in (*_IS_A, _TARGET) for n in pointing_at(parent, predicate)):
                describe(node)
    for kind in ("owl:Ontology", "owl:ObjectProperty"):
        for node in pointing_at(_term(kind), _TYPE):
            describe(node)
    return read_knowledge(quad for own in quads.values() for quad in own)
