"""What an export holds: the ontology after its reviews and a cut-off, with or without the corpus's words."""

from dataclasses import replace
from typing import Any

from pyoxigraph import BlankNode, Quad

from kgbuild.argtypes import enforce
from kgbuild.graph.shape import settle
from kgbuild.knowledge import Entity, IsA, Knowledge
from kgbuild.ontology import Ontology
from kgbuild.rdf.annotated import Annotated, annotated, whole
from kgbuild.rdf.formats import numbered, parse_rdf
from kgbuild.rdf.iris import KGB, SKOS
from kgbuild.rdf.outline import CONCEPT, Outline
from kgbuild.rdf.reader import ASSERTED
from kgbuild.rdf.writer import write_turtle
from kgbuild.reviews import reviewed

_STATEMENTS = ("is_a", "links", "facts", "restrictions")


def exported_knowledge(ontology: Ontology, least: float, evidence: bool) -> Knowledge:
    """The concepts of a SKOS vocabulary count as classes."""
    knowledge = reviewed(ontology)
    outline = None if ontology.is_learned else Outline(ontology.rdf.quads)
    if outline and outline.is_skos:
        _add_concepts(knowledge, outline)
    if least or outline:  # Someone else's hierarchy may have cycles.
        _cut_off(knowledge, least)
    if not evidence:
        for name, entity in knowledge.entities.items():
            if outline is None or _is_learned(outline, knowledge.iri(name)):
                knowledge.entities[name] = entity._replace(definition="")
        for kind in _STATEMENTS:
            bare = [s._replace(grounds=s.grounds._replace(evidence=())) for s in getattr(knowledge, kind)]
            setattr(knowledge, kind, bare)
    return knowledge


def exported_quads(ontology: Ontology, least: float, evidence: bool) -> list[Quad]:
    """Changes are made triple by triple, so that all that kgbuild did not learn stays as it is."""
    quads, after = ontology.rdf.quads, reviewed(ontology)
    if least:
        _cut_off(after, least)
    if least or after != ontology.knowledge:
        quads = _updated(quads, ontology.knowledge, after, least, ontology.is_learned)
    return quads if evidence else _without_evidence(quads, ontology.is_learned)


def _cut_off(knowledge: Knowledge, least: float) -> None:
    settle(knowledge, least)
    knowledge.restrictions = [rule for rule in knowledge.restrictions if rule.grounds.confidence >= least]
    enforce(knowledge)


def _add_concepts(knowledge: Knowledge, outline: Outline) -> None:
    sureness = {s.key[::2]: _confidence(outline, s) for s in annotated(outline, KGB.confidence)}
    concepts = {node for node, kind in outline.kinds.items() if kind == CONCEPT}
    knowledge.entities = {
        node: Entity(outline.label(node), False, tuple(outline.synonyms(node)), outline.definition(node))
        for node in sorted(concepts)
    }
    knowledge.is_a = [
        IsA(node, parent, ASSERTED._replace(confidence=sureness.get((node, parent), 1.0)))
        for node in knowledge.entities
        for parent in outline.parents[node]
        if parent in concepts
    ]


def _updated(
    quads: list[Quad], before: Knowledge, after: Knowledge, least: float, is_build: bool
) -> list[Quad]:
    outline = Outline(quads)
    gone, come = (
        parse_rdf(write_turtle(_lacking(*pair))).quads for pair in ((before, after), (after, before))
    )
    gone_keys = {statement.key for statement in annotated(Outline(gone), KGB.confidence)}
    retracted = whole(
        outline,
        (
            statement
            for statement in annotated(outline, KGB.confidence)
            if statement.key in gone_keys or _confidence(outline, statement) < least
        ),
    )
    if is_build:
        dropped = {quad for quad in gone if not isinstance(quad.subject, BlankNode)} - set(come)
        dropped = {quad for quad in dropped if not outline.all(quad[0].value, KGB.quote)}
    else:
        dropped, arrived = set(), Outline(come)
        learned = (s for s in annotated(arrived, KGB.confidence) if _is_learned(outline, s.key[0]))
        come = list(filter(whole(arrived, learned).holds, come))
    kept = [quad for quad in quads if not retracted.holds(quad) and quad not in dropped]
    return kept + list(numbered(come, "new"))


def _lacking(knowledge: Knowledge, other: Knowledge) -> Knowledge:
    """The knowledge with only those statements that the other lacks."""
    lists: dict[str, Any] = {
        kind: list(set(getattr(knowledge, kind)) - set(getattr(other, kind)))
        for kind in (*_STATEMENTS, "type_rules")
    }
    return replace(knowledge, classes=[], **lists)


def _without_evidence(quads: list[Quad], is_build: bool) -> list[Quad]:
    """A learned entity's definition is a sentence of the corpus too."""
    outline = Outline(quads)
    sentences = {node for _, node in outline.pairs(KGB.evidence)} | {
        node for node, _ in outline.pairs(KGB.quote)
    }

    def quotes(quad: Quad) -> bool:
        subject, predicate = quad[0].value, quad.predicate.value
        defines = predicate == SKOS.definition and (is_build or _is_learned(outline, subject))
        return defines or predicate == KGB.evidence or subject in sentences

    return [quad for quad in quads if not quotes(quad)]


def _is_learned(outline: Outline, node: str) -> bool:
    return bool(outline.all(node, KGB.mergedFrom) or outline.all(node, KGB.frequency))


def _confidence(outline: Outline, statement: Annotated) -> float:
    return float(outline.all(statement.axiom, KGB.confidence)[0].value)
