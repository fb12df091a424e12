"""Whether a word means the same in two hierarchies."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from kgbuild.merge.vocabularies import Vocabulary, name_key
from kgbuild.minilm import embed
from kgbuild.terms.term import Term
from kgbuild.wordnet import Synset, wordnet

_SHOWN_RELATIVES, _DEFINITION_WORDS = 6, 25
# The log-odds of a sense: these weights were set by reading the senses chosen in DBpedia and PhySH.
_PRIOR, _FIT, _SAME_PARENT, _SAME_CHILD = 0.6, 20.0, 3.0, 1.5
_ALIKE = 0.75  # The cosine from which two senses in one field are facets, like a university and its campus.

Senses = dict[Synset, float]


class Place(NamedTuple):
    """Where an entity stands: the keys of what is above and below it, and all that as a phrase."""

    above: set[str]
    below: set[str]
    phrase: str


def place_of(vocabulary: Vocabulary, node: str) -> Place:
    ancestors, children = vocabulary.ancestors(node), vocabulary.children[node]
    below = [*children, *(lower for child in children for lower in vocabulary.children[child])]
    relatives = [*ancestors[:3], *children[:: len(children) // _SHOWN_RELATIVES + 1]]
    definition = " ".join(vocabulary.definitions.get(node, "").split()[:_DEFINITION_WORDS])
    above_keys, below_keys = ({key for n in own for key in vocabulary.keys(n)} for own in (ancestors, below))
    phrase = f"{vocabulary.label(node)}: {', '.join(map(vocabulary.label, relatives))}. {definition}"
    return Place(above_keys, below_keys, phrase.lower())


def senses_in_place(key: str, place: Place, vectors: Mapping[str, np.ndarray]) -> Senses:
    """The probability of each of a word's WordNet senses, given where it stands."""
    priors = sense_priors(key)
    if len(priors) < 2:
        return priors
    above = place.above | {name.rpartition(" ")[2] for name in place.above} - {key}
    scores = np.array(
        [
            _PRIOR * np.log(prior)
            + _FIT * float(vectors[sense_phrase(sense)] @ vectors[place.phrase])
            + _SAME_PARENT * min(len(above & names_above(sense)), 2)
            + _SAME_CHILD * min(sum(_is_under(name, sense) for name in place.below - {key}), 3)
            for sense, prior in priors.items()
        ]
    )
    odds = np.exp(scores - scores.max())
    return dict(zip(priors, (odds / odds.sum()).tolist(), strict=True))


def agreement(one: Senses, other: Senses) -> float:
    """The probability that the two have one sense, or senses that are facets of one thing."""
    net = wordnet()
    return sum(
        p * q
        for sense, p in one.items()
        for rival, q in other.items()
        if sense == rival
        or (net.lexname(sense) == net.lexname(rival) and net.vectors[sense] @ net.vectors[rival] > _ALIKE)
    )


def phrase_vectors(phrases: Iterable[str]) -> dict[str, np.ndarray]:
    distinct = sorted(set(phrases))
    return dict(zip(distinct, embed(distinct), strict=True)) if distinct else {}


@cache
def sense_priors(key: str) -> Senses:
    return Term(key, key).senses()


@cache
def sense_phrase(sense: Synset) -> str:
    net = wordnet()
    ancestors = sorted(net.ancestors(sense).items(), key=lambda item: item[::-1])[1:4]
    below = net.related(sense, "hypernym", inverse=True)
    relatives = [*(a for a, _ in ancestors), *net.related(sense, "topic"), *below[:: len(below) // 4 + 1]]
    return f"{', '.join(net.names(sense)[:3])}: {', '.join(net.names(r)[0] for r in relatives)}".lower()


@cache
def names_above(sense: Synset) -> frozenset[str]:
    """The keys of the words for a sense's hypernyms, but for those that are above everything."""
    net = wordnet()
    above = (a for a in net.ancestors(sense) if a != sense and len(net.ancestors(a)) > 2)
    return frozenset(name_key(name) for ancestor in above for name in net.names(ancestor))


def _is_under(key: str, sense: Synset) -> bool:
    return any(sense in wordnet().ancestors(own) for own in wordnet().senses(key))
