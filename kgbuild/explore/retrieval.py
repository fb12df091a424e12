"""Passage retrieval with semantic indexing (Pantel and Ravichandran 2004, section 4.4).

The paper indexes the collection with hyponyms. Here the engine's best passages are matched against the
taxonomy when the question is asked, so that a review or a rebuild needs no new index.
"""

from __future__ import annotations

import re
from bisect import insort
from functools import cache
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from kgbuild.errors import KgbuildError
from kgbuild.explore.atlas import Atlas, atlas_of
from kgbuild.explore.names import WORD, fold
from kgbuild.explore.passages import PassageIndex, open_index

if TYPE_CHECKING:
    from kgbuild.ontology import Ontology

_FUNCTION_WORDS = frozenset(
    """
    a about an and any are as at be been being by can could did do does for from had has have he her his how i in
    into is it its may me of on or s she some that the their them there these they this to was we were what when
    where which who whom whose why will with would you
    """.split()
)
_ASKS = re.compile(
    r"\b(?:which|what|name|list)\s+(?:(?:is|are|was|were)\s+(?=the\b))?(?:(?:an?|the|some)\s+)?"
    r"(?:(?:kind|type|sort|form|class|group)s?\s+of\s+)?"
)
_VERB_ENDING = re.compile(r"(?:[^isu]s|ed)$")
_IMPLIED_TYPES = {"who": "person", "whom": "person", "where": "location"}
_MAX_TYPE_WORDS = 4
_MAX_QUESTION_WORDS = 60
_CANDIDATES = 200
# Shares by which a passage's score grows if it names a kind of the answer type, and if it names the type itself.
# Chosen on the physical-science questions of benchmarks/exploring, where 0.5 to 2 and 0.15 to 0.6 do alike.
_KIND_BONUS = 1.0
_TYPE_BONUS = 0.3


class Passage(NamedTuple):
    """A sentence of the corpus. `answers` are the kinds of the question's `answer_type` that it names."""

    text: str
    source: str
    score: float
    answer_type: str = ""
    answers: tuple[str, ...] = ()


def search(ontology: Ontology, question: str, *, limit: int = 10, semantic: bool = True) -> list[Passage]:
    """The passages that best answer a question. It needs the build's workspace.

    For "Which hormone lowers blood sugar?", those that name a kind of hormone gain, unless `semantic` is off.
    """
    if limit < 1 or not WORD.search(question):
        raise KgbuildError("Give a question of one word or more, and a limit of 1 or more.")
    index = open_index(ontology)
    asks = semantic and _type_phrase(fold(question))
    return find_passages(index, atlas_of(ontology) if asks else None, question, limit)


def keywords(question: str) -> list[str]:
    words = list(dict.fromkeys(WORD.findall(question.lower())))[:_MAX_QUESTION_WORDS]
    return [word for word in words if word not in _FUNCTION_WORDS] or words


def find_passages(index: PassageIndex, atlas: Atlas | None, question: str, limit: int) -> list[Passage]:
    """Without an atlas, this is the full-text engine alone."""
    words = keywords(question)
    phrase, types = answer_type(atlas, question) if atlas else ("", [])
    if not (atlas and types):
        return [Passage(text, source, round(score, 2)) for text, source, score in index.best(words, limit)]
    asked = {name for _, names in atlas.names.mentions(question) for name in names}

    @cache
    def sureness(name: str) -> float:
        """How surely it is a kind of the type. A term that the question gives away is no answer."""
        repeats = name in asked or set(fold(atlas.label(name)).split()).issubset(words)
        above = {} if repeats else atlas.ancestors(name)
        return max(above.get(wanted, 0) for wanted in types)

    found: list[Passage] = []
    head = phrase.rpartition(" ")[2]
    for text, source, score in index.best([w for w in words if w != head] or words, max(limit, _CANDIDATES)):
        if len(found) >= limit and score * (1 + _KIND_BONUS + _TYPE_BONUS) < found[limit - 1].score:
            break  # No bonus can lift this passage or a later one far enough.
        named = [name for _, names in atlas.names.mentions(text) for name in names]
        kinds = sorted(filter(sureness, dict.fromkeys(named)), key=sureness, reverse=True)
        bonus = _KIND_BONUS * (sureness(kinds[0]) if kinds else 0) + _TYPE_BONUS * any(
            n in types for n in named
        )
        answers = tuple(map(atlas.label, kinds))
        passage = Passage(text, source, round(score * (1 + bonus), 2), atlas.label(types[0]), answers)
        insort(found, passage, key=lambda own: -own.score)
    return found[:limit]


def answer_type(atlas: Atlas, question: str) -> tuple[str, list[str]]:
    """The words that say what kind of thing is asked for, and the classes of that name that have kinds."""
    from kgbuild.parsing.lemmas import singular

    words = _type_phrase(fold(question))
    # The type ends with a plural, "which blood cells carry", or before a verb, "which plant hormone ripens".
    inflected = (
        n for n, word in enumerate(words) if singular(word) != word or (n and _VERB_ENDING.search(word))
    )
    last = next(inflected, len(words))
    options = [words[: last + 1], *(words[start:last] for start in range(last))]
    for phrase in map(" ".join, filter(None, options)):
        if types := [name for name in atlas.names.find(phrase) if atlas.children.get(name)]:
            return phrase, types
    return "", []


def _type_phrase(question: str) -> list[str]:
    if asks := _ASKS.search(question):
        words = question[asks.end() :].split()[:_MAX_TYPE_WORDS]
        return list(takewhile(lambda word: word not in _FUNCTION_WORDS, words))
    implied = _IMPLIED_TYPES.get(question.partition(" ")[0])
    return [implied] if implied else []
