"""WordNet's share of the graph: edges between the corpus's concepts, and upper classes for the roots."""

from collections import defaultdict
from collections.abc import Iterator

import networkx as nx

from kgbuild.graph.concepts import Concept, best_sense
from kgbuild.graph.shape import add_edge
from kgbuild.hyponyms.candidates import can_be_parent
from kgbuild.knowledge import Grounds, rounded
from kgbuild.terms.lexicon import Lexicon
from kgbuild.terms.term import Term
from kgbuild.terms.words import EMPTY_NOUNS
from kgbuild.wordnet import Synset, wordnet

_ABSTRACTIONS = EMPTY_NOUNS | {
    "abstraction",
    "attribute",
    "causal agent",
    "content",
    "instrumentality",
    "physical entity",
    "psychological feature",
    "relation",
    "whole",
}
_WORDNET_PRECISION = 0.97  # Even between the right senses, a few of WordNet's edges read as wrong.
# An upper class must gather this many roots, or two if nothing that says more lies above it.
_FAN_IN = 8


def add_wordnet_edges(graph: nx.DiGraph, lexicon: Lexicon, least: float) -> None:
    """Put each concept under the nearest concepts that WordNet has above it, and gather the roots."""
    classes: dict[Synset, tuple[Concept, float]] = {}
    for concept, senses in sorted(
        graph.nodes(data="senses"), key=lambda node: (lexicon.terms[node[0].term].count, node[0])
    ):
        sense, probability = best_sense(senses)
        if probability >= least and can_be_parent(lexicon, concept.term) and is_informative(sense):
            classes[sense] = concept, probability
    for concept, senses in graph.nodes(data="senses"):
        for parent, confidence in _nearest(senses, classes, least):
            if parent.term != concept.term and not graph.has_edge(concept, parent):
                add_edge(graph, concept, parent, Grounds(rounded(confidence), ("wordnet",)))
    _gather_roots(graph, set(classes), least)


def is_informative(synset: Synset) -> bool:
    return wordnet().names(synset)[0] not in _ABSTRACTIONS


def class_names(synset: Synset) -> list[str]:
    """The synset's words, with those first that are most likely to be read in this sense."""
    names = [name for name in wordnet().names(synset) if name not in _ABSTRACTIONS]
    return sorted(names, key=lambda name: Term(name, name.lower()).senses().get(synset, 0) < 0.5)


def _under(senses: dict[Synset, float], ancestor: Synset) -> float:
    """The probability that the concept has a sense under the ancestor."""
    under = [p for sense, p in senses.items() if ancestor in wordnet().ancestors(sense)]
    return _WORDNET_PRECISION * max(*under, sum(under) / max(1, sum(senses.values())))


def _nearest(
    senses: dict[Synset, float], classes: dict[Synset, tuple[Concept, float]], least: float
) -> Iterator[tuple[Concept, float]]:
    """On each way up from the best sense, the first class that the concept is surely enough under."""
    net = wordnet()
    todo = net.hypernyms(best_sense(senses)[0])
    for synset in todo:
        confidence = classes[synset][1] * _under(senses, synset) if synset in classes else 0
        if confidence >= least:
            yield classes[synset][0], confidence
        else:
            todo += [above for above in net.hypernyms(synset) if above not in todo]


def _gather_roots(graph: nx.DiGraph, named: set[Synset], least: float) -> None:
    net = wordnet()
    waiting: dict[Synset, list[Concept]] = defaultdict(list)
    for concept, senses in graph.nodes(data="senses"):
        if senses and not graph.out_degree(concept):
            waiting[_above(best_sense(senses)[0])].append(concept)
    synsets = {ancestor for synset in waiting if synset >= 0 for ancestor in net.ancestors(synset)}
    for synset in sorted(synsets, key=lambda synset: (-len(net.ancestors(synset)), synset)):
        roots, above = waiting.pop(synset, []), _above(synset)
        if is_informative(synset) and synset not in named:
            confidences = {root: _under(graph.nodes[root]["senses"], synset) for root in roots}
            sure = [root for root in roots if confidences[root] >= least]
            last = not any(map(is_informative, net.ancestors(synset).keys() - {synset}))
            if len(sure) >= (2 if last else _FAN_IN):
                upper = Concept(sense=synset)
                graph.add_node(upper, senses={synset: 1.0}, terms=[])
                for root in sure:
                    add_edge(graph, root, upper, Grounds(rounded(confidences[root]), ("wordnet",)))
                roots = [upper, *(root for root in roots if confidences[root] < least)]
        waiting[above] += roots


def _above(synset: Synset) -> Synset:
    """The hypernym with the longest way to the top, or -1."""
    return max(wordnet().hypernyms(synset), key=lambda above: len(wordnet().ancestors(above)), default=-1)
