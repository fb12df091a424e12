"""Whether a sentence asserts a link, denies it or leaves it open."""

from collections.abc import Iterator
from enum import IntEnum

from kgbuild.parsing import Parse
from kgbuild.relations.links import Link
from kgbuild.terms.usage import determiner
from kgbuild.terms.words import HEDGES, NEGATIONS

_DENIALS = (NEGATIONS - {"unlike"}) | {"cannot", "none"}
_DOUBTS = (HEDGES - {"sometimes"}) | frozenset(
    "alleged apparently erroneously falsely hardly incorrectly likely mistakenly possible potential "
    "potentially presumably probable rarely reportedly seldom supposed suspected unless wrongly".split()
)
_DENYING_PREDICATES = frozenset(
    "avoid cease deny disprove fail false impossible inability incapable instead myth prevent rather refuse "
    "refute stop unable untrue".split()
)
_DOUBTING_PREDICATES = frozenset(
    "accuse allege appear argue ask assert assume assumption attempt belief believe claim concern "
    "conjecture doubt expect fear hope hypothesis hypothesise hypothesize idea imagine intend legend "
    "likely misconception plan possible postulate predict presume pretend propose rumor rumour say seem "
    "speculate suggest suppose suspect theorise theorize theory think threaten try unclear unlikely urge "
    "want wish wonder worry".split()
)
_EMBEDDING = frozenset("acomp attr ccomp oprd pcomp prep xcomp".split())


class Stance(IntEnum):
    ASSERTED = 0
    OPEN = 1
    """Hedged, supposed, reported as someone's belief, or asked."""
    DENIED = 2


def stance(parse: Parse, link: Link) -> Stance:
    lowers, found = parse.lowers, Stance.ASSERTED
    for filler in (link.first, link.second):
        if any(_is_excluded(parse, token) for token in _phrase_heads(parse, filler.mention.head)):
            return Stance.DENIED
    for token in _governors(parse, link):
        modifiers = {lowers[child] for child in parse.children[token] if _modifies_clause(parse, child)}
        above = parse.lemmas[token] if token != link.predicate else ""
        if modifiers & _DENIALS or above in _DENYING_PREDICATES or above in _DENIALS:
            return Stance.DENIED
        if modifiers & _DOUBTS or above in _DOUBTING_PREDICATES or _is_denied_of_all(parse, token):
            found = Stance.OPEN
    end = parse.bounds[parse.sentence(link.predicate) + 1]
    return Stance.OPEN if "?" in lowers[max(end - 2, 0) : end] else found


def _governors(parse: Parse, link: Link) -> Iterator[int]:
    """The predicate, and the words above it whose truth its own depends on."""
    token, deps = link.predicate, parse.deps
    nominal = parse.tags[token][0] == "N"
    while True:
        yield token
        above = parse.heads[token]
        if deps[token] == "conj" and parse.child(token, "nsubj", "nsubjpass", "aux", "auxpass") is None:
            follows = parse.child(above, "cc")
            if follows is not None and parse.lowers[follows] == "but":
                return
        elif deps[token] in ("acl", "relcl"):
            # A relative clause is presupposed. A noun's complement, as in "the myth that", is not.
            full = parse.child(token, "nsubj") is not None and parse.child(token, "dobj", "prep") is not None
            if (
                parse.child(token, "mark") is None
                and parse.tags[token] != "VB"
                and not (full and parse.lowers[above + 1] == "that")
            ):
                return
        elif deps[token] in ("nsubj", "pobj", "dobj"):
            if not nominal or "self" not in (link.first_role, link.second_role):
                return
        elif deps[token] not in _EMBEDDING and (deps[token], parse.tags[token]) != ("advcl", "VB"):
            return
        token = above


def _modifies_clause(parse: Parse, token: int) -> bool:
    dep = parse.deps[token]
    return dep in ("neg", "aux", "advmod", "mark", "det", "preconj", "amod") and not _is_not_only(
        parse, token
    )


def _is_not_only(parse: Parse, token: int) -> bool:
    return parse.lowers[token : token + 2] in (["not", "only"], ["not", "just"])


def _is_denied_of_all(parse: Parse, verb: int) -> bool:
    """Whether the clause's subject or complement is negated: "No study shows that", "It is unlikely that"."""
    for child in parse.children[verb]:
        if parse.deps[child] == "nsubj" and (
            determiner(parse, child) == "no" or parse.lowers[child] in ("nobody", "none")
        ):
            return True
        if parse.deps[child] in ("acomp", "attr") and parse.child(verb, "ccomp") is not None:
            return parse.lemmas[child] in _DOUBTING_PREDICATES or parse.lemmas[child] in _DENYING_PREDICATES
    return False


def _phrase_heads(parse: Parse, token: int) -> Iterator[int]:
    """The noun, and the nouns that it is coordinated with or counted by."""
    yield token
    while True:
        above = parse.heads[token]
        if parse.deps[token] == "pobj" and parse.lowers[above] == "of":
            token = parse.heads[above]
        elif parse.deps[token] == "conj" and "but" not in parse.lowers[above:token]:
            token = above
        else:
            return
        if token == parse.heads[token]:
            return
        yield token


def _is_excluded(parse: Parse, noun: int) -> bool:
    """Whether the noun stands under "no", "not", "neither" or "rather than"."""
    start = min([noun, *parse.children[noun]])
    if parse.lowers[max(start - 2, 0) : start] in (["rather", "than"], ["instead", "of"]):
        return True
    nearby = [token for token in (*parse.children[noun], noun, start - 1) if 0 <= token <= noun]
    return any(parse.lowers[token] in _DENIALS and not _is_not_only(parse, token) for token in nearby)
