"""Entities, is-a edges and facts as a property graph: GraphML, and CSV for `neo4j-admin database import`."""

import re
from collections.abc import Iterator

import networkx as nx

from kgbuild.knowledge import Knowledge
from kgbuild.rdf.serialize import NOT_IN_XML
from kgbuild.rows import Format, format_rows

_NODE_COLUMNS = {
    "iri": "iri:ID",
    "label": "label",
    "kind": ":LABEL",
    "synonyms": "synonyms:string[]",
    "definition": "definition",
    "frequency": "frequency:int",
}
_EDGE_COLUMNS = {
    "start": ":START_ID",
    "end": ":END_ID",
    "relation": ":TYPE",
    "confidence": "confidence:float",
    "support": "support:int",
    "methods": "methods:string[]",
    "evidence": "evidence",
    "document": "document",
}


def graphml(knowledge: Knowledge) -> str:
    """Each edge has its confidence as `weight` too, which is what graph tools read."""
    graph = nx.MultiDiGraph()
    for iri, *values in _nodes(knowledge):
        graph.add_node(iri, **dict(zip(list(_NODE_COLUMNS)[1:], values, strict=True)))
    for number, (start, end, *values) in enumerate(_edges(knowledge)):
        fields = dict(zip(list(_EDGE_COLUMNS)[2:], values, strict=True))
        graph.add_edge(start, end, key=f"e{number}", weight=fields["confidence"], **fields)
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *nx.generate_graphml(graph), ""])


def neo4j_nodes(knowledge: Knowledge) -> str:
    return format_rows(list(_NODE_COLUMNS.values()), _nodes(knowledge), Format.CSV)


def neo4j_edges(knowledge: Knowledge) -> str:
    rows = (
        (start, end, re.sub(r"(?<=[a-z])(?=[A-Z])", "_", relation).upper(), *rest)
        for start, end, relation, *rest in _edges(knowledge)
    )
    return format_rows(list(_EDGE_COLUMNS.values()), rows, Format.CSV)


def _nodes(knowledge: Knowledge) -> Iterator[tuple]:
    for name, entity in sorted(knowledge.entities.items()):
        kind = "Deprecated" if entity.deprecated else "Individual" if entity.individual else "Class"
        synonyms = ";".join(_line(label).replace(";", ",") for label in sorted(entity.alt_labels))
        yield (
            knowledge.iri(name),
            _line(entity.label),
            kind,
            synonyms,
            _line(entity.definition),
            entity.frequency,
        )


def _edges(knowledge: Knowledge) -> Iterator[tuple]:
    is_a = (
        (child, "instanceOf" if knowledge.entities[child].individual else "subclassOf", parent, grounds)
        for child, parent, grounds, implied in knowledge.is_a
        if not implied
    )
    for subject, relation, value, grounds in (*sorted(is_a), *sorted(knowledge.facts)):
        quote, document = grounds.evidence[0] if grounds.evidence else ("", "")
        why = (
            grounds.confidence,
            grounds.support,
            ";".join(sorted(grounds.methods)),
            _line(quote),
            _line(document),
        )
        yield knowledge.iri(subject), knowledge.iri(value), relation, *why


def _line(text: str) -> str:
    """Neo4j's importer takes no line end in a field, and XML no control character."""
    return " ".join(NOT_IN_XML.sub(" ", text).split())
