"""Which learned entities the existing ontology already has."""

from collections.abc import Iterator, Mapping
from math import exp, inf, log2
from typing import NamedTuple

import numpy as np

from kgbuild.knowledge import Knowledge, rounded
from kgbuild.merge import senses
from kgbuild.merge.senses import Place, Senses, place_of, sense_priors
from kgbuild.merge.vocabularies import Vocabulary, name_key
from kgbuild.rdf.outline import CONCEPT, INDIVIDUAL
from kgbuild.wordnet import Synset, wordnet

NAME, SYNONYM, WORDNET, IRI, GIVEN = "name", "synonym", "WordNet sense", "IRI", "mappings file"

# The log-odds of a match. The weights were set by reading pairs of corpus and ontology that are not measured.
_BY_ROUTE = {NAME: 0.0, SYNONYM: -0.6, WORDNET: -1.6}
_SENSE, _USUAL_AGREEMENT = 4.0, 0.65
_SIMILARITY, _USUAL_SIMILARITY = 10.0, 0.48
_SHARED_ABOVE, _SENSE_FITS_ABOVE, _SHARED_BELOW = 1.5, 0.6, 2.2
_EACH_DOUBLING_OF_SENSES, _UNSETTLED_SENSE, _OTHER_KIND, _ABBREVIATION = -0.25, -0.6, -2.0, -2.0
_PLAIN = 3.0  # A name that can mean only one thing needs no context.
_LEAST_ODDS = 0.3
_LEAST_SYNONYM_LIKENESS = 0.82  # WordNet also joins words that are only near: "party" and "political party".
_LONGEST_ABBREVIATION = 5


class Match(NamedTuple):
    """`entity` is the learned entity's id, and `how` the route by which `existing` was found."""

    entity: str
    existing: str
    confidence: float
    how: str


class _Candidate(NamedTuple):
    entity: str
    existing: str
    how: str
    key: str


def find_matches(knowledge: Knowledge, learned: Vocabulary, target: Vocabulary) -> dict[str, Match]:
    """The best match of each learned entity that has one.

    Names, exact synonyms and WordNet's synonyms give the candidates. One stands if the word has the same sense
    on both sides, judged by WordNet and by what lies above and below it.
    """
    synsets = linked_senses(knowledge)
    candidates = [c for e in sorted(learned.names) for c in _candidates(e, synsets.get(e), learned, target)]
    judge = _Judge(learned, target, synsets, candidates)
    best: dict[str, tuple[float, _Candidate]] = {}
    for candidate in candidates:
        odds = judge.odds(candidate)
        if odds > best.get(candidate.entity, (_LEAST_ODDS,))[0]:
            best[candidate.entity] = odds, candidate
    by_name = {candidate.existing for _, candidate in best.values() if candidate.how == NAME}
    return {
        entity: Match(entity, candidate.existing, rounded(1 / (1 + exp(-odds))), candidate.how)
        for entity, (odds, candidate) in best.items()
        # The build kept the two words apart, so WordNet's word alone does not join them.
        if not (candidate.how == WORDNET and candidate.existing in by_name)
    }


def linked_senses(knowledge: Knowledge) -> dict[str, Synset]:
    linked = {link.entity: wordnet().by_identifier(link.synset) for link in knowledge.links if link.close}
    return {entity: synset for entity, synset in linked.items() if synset is not None}


def _candidates(
    entity: str, synset: Synset | None, learned: Vocabulary, target: Vocabulary
) -> Iterator[_Candidate]:
    own, seen = learned.keys(entity), set()
    synonyms = [] if synset is None else [name_key(name) for name in wordnet().names(synset)]
    for key in dict.fromkeys([*own, *synonyms]):
        for existing in target.by_key.get(key, ()):
            if existing not in seen:
                seen.add(existing)
                named = key == name_key(learned.label(entity)) and key in map(
                    name_key, target.names[existing]
                )
                yield _Candidate(entity, existing, NAME if named else SYNONYM if key in own else WORDNET, key)


class _Judge:
    def __init__(
        self,
        learned: Vocabulary,
        target: Vocabulary,
        synsets: Mapping[str, Synset],
        candidates: list[_Candidate],
    ) -> None:
        self.learned, self.target, self.synsets = learned, target, synsets
        self.ours = {e: place_of(learned, e) for e in dict.fromkeys(c.entity for c in candidates)}
        self.theirs = {e: place_of(target, e) for e in dict.fromkeys(c.existing for c in candidates)}
        phrases = []
        for candidate in candidates:
            if not self._is_plain(candidate):
                phrases += [place.phrase for place in self._places(candidate)]
                phrases += self._names(candidate) if candidate.how == WORDNET else ()
                if len(priors := sense_priors(candidate.key)) > 1:
                    phrases += map(senses.sense_phrase, priors)
        self.vectors: dict[str, np.ndarray] = senses.phrase_vectors(phrases)

    def odds(self, candidate: _Candidate) -> float:
        ours, theirs = self._places(candidate)
        key, synset = candidate.key, self.synsets.get(candidate.entity)
        odds = _SHARED_ABOVE * bool(ours.above & theirs.above - {key} or self._is_refinement(candidate))
        odds += _SHARED_BELOW * min(len(ours.below & theirs.below - {key}), 2)
        if self._is_plain(candidate):
            return odds + _PLAIN
        if self._is_ruled_out(candidate):
            return -inf
        if synset is not None:
            odds += _SENSE_FITS_ABOVE * min(len(senses.names_above(synset) & theirs.above), 2)
        count = len(sense_priors(key))
        odds += _SENSE * (self._agreement(candidate) - _USUAL_AGREEMENT)
        odds += _SIMILARITY * (
            float(self.vectors[ours.phrase] @ self.vectors[theirs.phrase]) - _USUAL_SIMILARITY
        )
        odds += _EACH_DOUBLING_OF_SENSES * log2(count or 1) + _UNSETTLED_SENSE * (
            count > 1 and synset is None
        )
        odds += _OTHER_KIND * self._kinds_differ(candidate) + _ABBREVIATION * self._is_abbreviation(candidate)
        return odds + _BY_ROUTE[candidate.how]

    def _is_ruled_out(self, candidate: _Candidate) -> bool:
        if self._kinds_differ(candidate):
            # A name can be a class that both capitalise, such as Bacteria, but the poet Pope is no "pope". An
            # individual with a common noun's name is a value in a list, such as "eye" for a kind of exam.
            spelt_alike = self.learned.label(candidate.entity) in self.target.names[candidate.existing]
            return not spelt_alike or self.target.kinds[candidate.existing] == INDIVIDUAL
        if candidate.how == WORDNET:
            one, other = (self.vectors[name] for name in self._names(candidate))
            return float(one @ other) < _LEAST_SYNONYM_LIKENESS
        return False

    def _names(self, candidate: _Candidate) -> tuple[str, str]:
        return self.learned.label(candidate.entity).lower(), candidate.key

    def _is_refinement(self, candidate: _Candidate) -> bool:
        """Whether a learned parent is known to lie under an existing one: herb, for a mint that is a plant."""
        keys = (key for parent in self.learned.parents[candidate.entity] for key in self.learned.keys(parent))
        namesakes = (node for key in keys for node in self.target.by_key.get(key, ()))
        above = {higher for node in namesakes for higher in self.target.parents[node]}
        return not above.isdisjoint(self.target.parents[candidate.existing])

    def _agreement(self, candidate: _Candidate) -> float:
        priors, synset = sense_priors(candidate.key), self.synsets.get(candidate.entity)
        if not priors:
            return 1.0
        ours, theirs = self._places(candidate)
        known: Senses = {synset: 1.0} if synset in priors else {}
        own = known or senses.senses_in_place(candidate.key, ours, self.vectors)
        return senses.agreement(own, senses.senses_in_place(candidate.key, theirs, self.vectors))

    def _places(self, candidate: _Candidate) -> tuple[Place, Place]:
        return self.ours[candidate.entity], self.theirs[candidate.existing]

    def _is_plain(self, candidate: _Candidate) -> bool:
        """Whether it is the one name of both, with at most one sense, and a phrase or under a shared class."""
        ours, theirs = self._places(candidate)
        return (
            candidate.how == NAME
            and len(sense_priors(candidate.key)) < 2
            and len(self.target.by_key[candidate.key]) == 1
            and (" " in candidate.key or bool(ours.above & theirs.above))
            and not self._kinds_differ(candidate)
        )

    def _kinds_differ(self, candidate: _Candidate) -> bool:
        return self.target.kinds[candidate.existing] not in (CONCEPT, self.learned.kinds[candidate.entity])

    def _is_abbreviation(self, candidate: _Candidate) -> bool:
        """Whether the shared word is a short form, in capitals, of another name of the existing entity."""
        spellings = self.target.spellings(candidate.existing)
        return (
            candidate.how != NAME
            and len(candidate.key) <= _LONGEST_ABBREVIATION
            and any(name_key(text) == candidate.key and text[:2].isupper() for text in spellings)
        )
