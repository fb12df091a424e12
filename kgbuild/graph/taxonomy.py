"""Merging the scored edges, the senses and WordNet into one taxonomy of named entities."""

from collections.abc import Iterable, Mapping, Sequence

import networkx as nx

from kgbuild.graph.concepts import best_sense, concept_graph
from kgbuild.graph.entities import describe_concepts, fill_in
from kgbuild.graph.previous import assign_ids
from kgbuild.graph.upper import add_wordnet_edges
from kgbuild.knowledge import IsA, Knowledge
from kgbuild.survey import Survey
from kgbuild.terms.words import EMPTY_NOUNS
from kgbuild.wordnet.alignment import align_senses

# A term without an edge or a fact enters if WordNet can place it and it is this much commoner than usual.
_KEYNESS = 3


def add_taxonomy(
    knowledge: Knowledge,
    survey: Survey,
    edges: Sequence[IsA],
    *,
    least: float,
    needed: Iterable[str],
    definitions: Mapping[tuple[str, str], str],
    previous: Knowledge | None,
) -> dict[str, str]:
    """Enter the edges with at least this confidence and the `needed` terms. Returns each term's entity id."""
    lexicon = survey.lexicon
    accepted = [edge for edge in edges if edge.grounds.confidence >= least]
    terms = {*needed, *(term for edge in accepted for term in edge[:2])}
    salient = {
        name
        for name, term in lexicon.terms.items()
        if term.count > lexicon.min_count
        and term.key not in EMPTY_NOUNS
        and term.keyness(lexicon.mentions) >= _KEYNESS
    }
    senses = align_senses(sorted(terms | salient), edges, survey)
    placeable = {term for term in salient if best_sense(senses.get(term, {}))[1] >= least}
    graph = concept_graph(sorted(terms | placeable), accepted, senses, survey)
    add_wordnet_edges(graph, lexicon, least)
    graph.remove_nodes_from([c for c in nx.isolates(graph) if terms.isdisjoint(graph.nodes[c]["terms"])])

    property_labels = {
        label for relation in knowledge.relations for label in (relation.label, relation.inverse_label)
    }
    entities = describe_concepts(graph, lexicon, definitions, property_labels)
    ids = assign_ids(entities, graph, previous)
    fill_in(knowledge, graph, entities, ids)
    return {
        term: ids[concept] for concept, own in graph.nodes(data="terms") if concept.sense < 0 for term in own
    }
