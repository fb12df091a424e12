"""Whether a sentence asserts a link, denies it or leaves it open, and whether it holds of a whole class."""

from collections.abc import Iterator
from enum import IntEnum

from kgbuild.parsing import Parse
from kgbuild.relations.links import Filler, Link
from kgbuild.terms.usage import determiner
from kgbuild.terms.words import HEDGES, NEGATIONS

_DENIALS = (NEGATIONS - {"unlike"}) | {"cannot", "none"}
_DOUBTS = (HEDGES - {"sometimes"}) | frozenset(
    "apparently erroneously falsely hardly incorrectly likely mistakenly potentially presumably rarely "
    "reportedly seldom unless wrongly".split()
)
_DENYING_PREDICATES = frozenset(
    "avoid cease deny disprove fail false impossible inability incapable instead myth prevent rather refuse "
    "refute stop unable untrue".split()
)
_DOUBTING_PREDICATES = frozenset(
    "accuse allege appear argue ask assert assume assumption attempt belief believe claim conjecture doubt "
    "expect fear hope hypothesis hypothesise hypothesize idea imagine intend legend likely misconception "
    "plan possible postulate predict presume pretend propose rumor rumour say seem speculate suggest suppose "
    "suspect theorise theorize theory think threaten try unclear unlikely want wish wonder".split()
)
_EMBEDDING = frozenset("acl acomp attr ccomp oprd pcomp prep xcomp".split())
_QUALIFIERS = frozenset("advcl advmod aux dep mark npadvmod".split())
_HARMLESS = frozenset("also always both entirely mainly mostly primarily largely therefore thus".split())
_GENERIC_DETERMINERS = frozenset(["", "a", "an", "all", "each", "every", "the"])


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


def is_universal(parse: Parse, link: Link, topic: Filler, other: Filler) -> bool:
    """Whether the sentence is a plain present-tense statement about the class `topic` as a whole.

    "The heart has four chambers" is. "Some cells have walls" and "In plants, cells have walls" are not.
    """
    mention = topic.mention
    if mention.trimmed or topic.route not in ("", "shared", "conj") or "example" in other.route:
        return False
    subject = mention.head if topic.route != "conj" else parse.heads[mention.head]
    verb = parse.heads[subject]
    if parse.deps[subject] not in ("nsubj", "nsubjpass") or parse.deps[verb] != "ROOT":
        return False
    if determiner(parse, mention.head) not in _GENERIC_DETERMINERS or _is_narrowed(parse, topic):
        return False
    start = parse.bounds[parse.sentence(verb)]
    clause = parse.lowers[min(mention.head, other.mention.head) : other.mention.end + 6]
    fronted = any(child < subject and parse.deps[child] == "prep" for child in parse.children[verb])
    if fronted or "or" in clause or "example" in parse.lowers[start:subject]:
        return False
    return all(_is_timeless(parse, token) for token in {verb, link.predicate} if parse.tags[token][0] == "V")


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
        elif deps[token] == "acl" and parse.child(token, "mark") is None and parse.tags[token] != "VB":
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


def _is_narrowed(parse: Parse, filler: Filler) -> bool:
    """Whether a modifier outside the term picks out some of its members."""
    mention = filler.mention
    for child in parse.children[mention.head]:
        outside = not mention.start <= child < mention.end
        if outside and parse.deps[child] not in ("det", "predet", "punct", "appos", "cc", "conj"):
            return True
    return False


def _is_timeless(parse: Parse, verb: int) -> bool:
    """Whether the verb is in the simple present, with no modal, condition or adverb of frequency."""
    children = parse.children[verb]
    finite = next((child for child in children if parse.deps[child] == "auxpass"), verb)
    qualified = any(parse.deps[c] in _QUALIFIERS and parse.lowers[c] not in _HARMLESS for c in children)
    return parse.tags[finite] in ("VBZ", "VBP") and not qualified
