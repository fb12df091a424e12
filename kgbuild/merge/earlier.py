"""What an earlier merge added, and which of that a new merge may replace.

Each added entity and `owl:Axiom` node names its source with `kgb:mergedFrom`. An entity also has a checksum
of its description. One that the user has edited or used has become theirs: it stays, with its axioms and all
that they need.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pyoxigraph import Literal, Quad

from kgbuild.rdf.annotated import Selection, annotated, whole
from kgbuild.rdf.iris import FACT, KGB, RDF, SKOS, is_built_in, is_named
from kgbuild.rdf.outline import Node, Outline, reachable

_CHECKSUM_VERSION = "v1"


class Earlier(NamedTuple):
    """`stale` is to be replaced. `adopted` was added too, but the user's own statements now rest on it."""

    stale: set[Quad]
    adopted: list[Quad]


def additions_iri(source: str) -> str:
    return f"{source.rstrip('/')}/additions"


def checksum(pairs: Iterable[tuple[str, Node]]) -> Literal:
    """A digest of an entity's description that survives a change of syntax or editor."""
    lines = {
        f"{predicate} {getattr(value, 'value', value)}"
        for predicate, value in pairs
        if predicate not in (KGB.mergedFrom, KGB.checksum)
        and not (predicate == RDF.type and (is_built_in(str(value)) or value == SKOS.Concept))
    }
    digest = hashlib.blake2b("\n".join(sorted(lines)).encode(), digest_size=4).hexdigest()
    return Literal(f"{_CHECKSUM_VERSION}-{digest}")


def find_earlier(outline: Outline, quads: list[Quad], source: str) -> Earlier:
    marked = {node for node, value in outline.pairs(KGB.mergedFrom) if value == source}
    if not marked:
        return Earlier(set(), [])
    entities = set(filter(is_named, marked))
    statements = [statement for statement in annotated(outline, KGB.mergedFrom) if statement.axiom in marked]
    stated = whole(outline, statements)
    added = Selection(stated.triples, stated.subjects | entities)
    ours = [quad for quad in quads if added.holds(quad)]

    own = defaultdict(list)
    for statement in statements:
        if not statement.key[1].startswith(FACT.iri):
            own[statement.key[0]].append(statement)

    def description(entity: str) -> list[tuple[str, Node]]:
        pairs = (
            (predicate, value) for predicate, values in outline.nodes[entity].items() for value in values
        )
        return [pair for pair in pairs if (entity, *pair) not in stated.triples]

    def needs(entity: str) -> list[Node]:
        parts = [part for statement in own[entity] for part in outline.blank_nodes_under(statement.axiom)]
        pairs = [
            (p, value)
            for part in parts
            for p, values in outline.nodes.get(part, {}).items()
            for value in values
        ]
        return sorted({str(node) for pair in (*description(entity), *pairs) for node in pair})

    edited = [e for e in entities if outline.one(e, KGB.checksum) != checksum(description(e))]
    used = {
        getattr(term, "value", "") for quad in quads if not added.holds(quad) for term in tuple(quad)[1:3]
    }
    adopted = set(reachable([*edited, *used], needs, entities.__contains__))
    kept = {statement.axiom for entity in adopted for statement in own[entity]}
    retracted = whole(outline, [statement for statement in statements if statement.axiom not in kept])
    stale = Selection(retracted.triples, retracted.subjects | (entities - adopted))
    return Earlier(
        {quad for quad in ours if stale.holds(quad)}, [quad for quad in ours if not stale.holds(quad)]
    )
