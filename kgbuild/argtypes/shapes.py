"""The type constraints as SHACL shapes."""

from rdflib import RDF, RDFS, SH, BNode, Graph, Literal, Namespace, URIRef
from rdflib.collection import Collection

from kgbuild.knowledge import Knowledge, Restriction
from kgbuild.rdf.vocabulary import PREFIXES

_KGB = Namespace(PREFIXES["kgb"])


def shacl(knowledge: Knowledge) -> str:
    """Turtle with a shape for each restriction, to validate data that uses the `kgb:` properties.

    A value outside an `only` is a violation. A missing `some` is a warning, as data is seldom complete.
    Give the validator the ontology too, for its subclasses.
    """
    graph = Graph(bind_namespaces="core")
    for prefix, namespace in (("", knowledge.header.namespace), ("kgb", _KGB), ("sh", SH)):
        graph.bind(prefix, namespace)
    inverses = {relation.name: relation.inverse for relation in knowledge.relations}
    inverses |= {other: name for name, other in inverses.items()}
    for number, restriction in enumerate(sorted(knowledge.restrictions)):
        _add_shape(graph, knowledge, restriction, inverses[restriction.property], f"n{number:08}")
    return graph.serialize(format="turtle")


def _add_shape(graph: Graph, knowledge: Knowledge, restriction: Restriction, inverse: str, name: str) -> None:
    def node(suffix: str, *pairs: tuple) -> BNode:
        for predicate, value in pairs:
            graph.add((BNode(name + suffix), predicate, value))
        return BNode(name + suffix)

    def listed(suffix: str, items: list) -> BNode:
        Collection(graph, BNode(name + suffix), items)
        return BNode(name + suffix)

    subject, forward, kind, fillers, _ = restriction
    classes = [
        node(f"c{n}", (SH["class"], URIRef(knowledge.iri(filler)))) for n, filler in enumerate(fillers)
    ]
    either = (SH["or"], listed("or", classes))
    backward = node("inverse", (SH.inversePath, _KGB[inverse]))
    path = node("path", (SH.alternativePath, listed("paths", [_KGB[forward], backward])))
    test: list[tuple] = [either]
    if kind == "some":
        test = [(SH.qualifiedValueShape, node("value", either)), (SH.qualifiedMinCount, Literal(1))]
        test.append((SH.severity, SH.Warning))
    labels = [knowledge.entities[entity].label for entity in (subject, *fillers)]
    message = Literal(f"{labels[0]}: {forward} {kind} {' or '.join(labels[1:])}", lang="en")
    constraint = node("property", (SH.path, path), (SH.message, message), *test)
    target = URIRef(knowledge.iri(subject))
    node(
        "",
        (RDF.type, SH.NodeShape),
        (RDFS.label, message),
        (SH.targetClass, target),
        (SH.property, constraint),
    )
