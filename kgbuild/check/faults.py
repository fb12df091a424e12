"""Cycles, disjointness clashes, undeclared terms, and missing or duplicate labels."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import networkx as nx
from pyoxigraph import Literal

from kgbuild.check.hermit import run_hermit
from kgbuild.check.reasoner import Reasoner
from kgbuild.rdf.formats import RdfFile
from kgbuild.rdf.imports import missing_import, read_imports
from kgbuild.rdf.iris import DCTERMS, OWL, RDF, RDFS, SKOS, fragment, is_built_in, is_named
from kgbuild.rdf.outline import CLASS_TYPES, LABELS, PROPERTY, PROPERTY_TYPES, Outline

_TAKEN_AS_READ = (SKOS.iri, DCTERMS.iri, "http://purl.org/dc/elements/1.1/")
_BETWEEN_CLASSES = (RDFS.subClassOf, OWL.equivalentClass, OWL.disjointWith)
_TO_A_CLASS = (
    RDF.type,
    RDFS.domain,
    RDFS.range,
    OWL.someValuesFrom,
    OWL.allValuesFrom,
    OWL.complementOf,
    OWL.onClass,
)
_TO_CLASSES = (OWL.unionOf, OWL.intersectionOf, OWL.disjointUnionOf)


class Fault(NamedTuple):
    fault: str
    term: str
    detail: str
    iri: str


def check(file: RdfFile, *, hermit: bool = False) -> list[Fault]:
    """The faults of an ontology with its local imports. Those of declarations and labels are the file's own."""
    imported, missing = read_imports(file)
    quads = [quad for own in (file, *imported) for quad in own.quads]
    whole = Outline(quads)
    own = Outline(file.quads) if imported else whole
    found = [
        *_cycles(whole),
        *_clashes(whole),
        *_undeclared(own, whole),
        *_unlabelled(own, whole),
        *_duplicate_labels(own, whole),
    ]
    if hermit:
        empty = run_hermit(quads)
        if empty is None:
            found.append(("inconsistent", OWL.Thing, "HermiT finds that nothing can satisfy the ontology"))
        found += [("unsatisfiable", node, "HermiT finds that it can have no member") for node in empty or ()]
    faults = [Fault("missing import", fragment(iri), missing_import(iri), iri) for iri in missing]
    return faults + [Fault(fault, whole.label(node), detail, node) for fault, node, detail in found]


Found = Iterator[tuple[str, str, str]]


def _cycles(outline: Outline) -> Found:
    graph = nx.DiGraph((child, parent) for child, parents in outline.parents.items() for parent in parents)
    graph.add_edges_from(pair for pair in outline.pairs(RDFS.subClassOf, SKOS.broader) if pair[0] == pair[1])
    knots = [c for c in nx.strongly_connected_components(graph) if len(c) > 1 or graph.has_edge(*c, *c)]
    for knot in sorted(knots, key=min):
        cycle = [child for child, _ in nx.find_cycle(nx.DiGraph(sorted(graph.subgraph(knot).edges)))]
        yield "cycle", cycle[0], " > ".join(map(outline.label, [*cycle, cycle[0]]))


def _clashes(outline: Outline) -> Found:
    reasoner = Reasoner(outline)
    for node, kind in sorted(outline.kinds.items()):
        if kind != PROPERTY and (clash := reasoner.clash(node)):
            yield "disjointness clash", node, clash.explain(outline)


def _undeclared(own: Outline, whole: Outline) -> Found:
    classes = [node for pair in own.pairs(*_BETWEEN_CLASSES) for node in pair]
    classes += [node for _, node in own.pairs(*_TO_A_CLASS)]
    classes += [node for _, cell in own.pairs(*_TO_CLASSES) for node in own.items(cell)]
    properties = [*own.predicates, *(node for _, node in own.pairs(OWL.onProperty))]
    properties += [node for pair in own.pairs(RDFS.subPropertyOf, OWL.inverseOf) for node in pair]
    concepts = [node for pair in own.pairs(SKOS.broader, SKOS.narrower) for node in pair]
    for role, used, declared in (
        ("a class", classes, whole.of_type(*CLASS_TYPES, RDFS.Datatype)),
        ("a property", properties, whole.of_type(*PROPERTY_TYPES)),
        ("a concept", concepts, [node for node, _ in whole.pairs(RDF.type)]),
    ):
        for node in sorted(set(filter(is_named, used)).difference(declared)):
            if not (is_built_in(node) or node.startswith(_TAKEN_AS_READ)):
                yield "undeclared", node, f"it is used as {role}, but not declared as one"


def _unlabelled(own: Outline, whole: Outline) -> Found:
    """The bare declaration of a term from another namespace needs no label."""
    described = [node for node in own.kinds if own.nodes.get(node, {}).keys() - {RDF.type}]
    namespaces = {node.removesuffix(fragment(node)) for node in described}
    for node in sorted(own.kinds.keys() & own.nodes.keys() - whole.deprecated):
        is_foreign = namespaces and node.removesuffix(fragment(node)) not in namespaces
        if not (is_foreign or node.startswith(_TAKEN_AS_READ) or _labels(whole, node)):
            yield "missing label", node, "it has no rdfs:label or skos:prefLabel"


def _duplicate_labels(own: Outline, whole: Outline) -> Found:
    bearers = defaultdict(list)
    for node in sorted(whole.kinds.keys() - whole.deprecated):
        for label in _labels(whole, node):
            bearers[label].append(node)
    reported = set()
    for (text, language), nodes in bearers.items():
        if len(nodes) > 1 and tuple(nodes) not in reported and any(node in own.nodes for node in nodes):
            reported.add(tuple(nodes))
            yield (
                "duplicate label",
                nodes[0],
                f'"{text}"@{language} is also the label of {", ".join(nodes[1:])}',
            )


def _labels(outline: Outline, node: str) -> list[tuple[str, str]]:
    literals = (value for name in LABELS for value in outline.all(node, name) if isinstance(value, Literal))
    return sorted({(v.value.strip(), v.language or "en") for v in literals if v.value.strip()})
