"""The eight feature groups of Rink and Harabagiu (2010), for two nominals in a parsed sentence.

Predicates and roles come from the dependency parse and the PropBank and FrameNet lexicons, in place of ASSERT
and LTH. Triples and similar nouns come from Wikipedia and two textbooks, in place of TextRunner and n-grams.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from kgbuild.minilm import MarkedText
from kgbuild.parsing import Parse
from kgbuild.relations.links import predicate_name, slots
from kgbuild.relations.resources import look_up
from kgbuild.wordnet import wordnet

_SENSES = 3  # Nominals come without senses, and the first three cover most uses.
_MAX_PATH = 4


class Nominal(NamedTuple):
    """The tokens from `start` up to `end`. A `Mention` will do as well."""

    head: int
    start: int
    end: int


class Nominals(NamedTuple):
    """Two nominals of a parse, in the order of the text."""

    parse: Parse
    e1: Nominal
    e2: Nominal

    def each(self) -> tuple[tuple[str, Nominal], ...]:
        return ("e1", self.e1), ("e2", self.e2)

    def lemma(self, nominal: Nominal) -> str:
        return self.parse.lemmas[nominal.head]

    def place(self, token: int) -> str:
        return "BEFORE" if token < self.e1.start else "AFTER" if token >= self.e2.end else "BETWEEN"


def parse_nominals(texts: Sequence[MarkedText]) -> list[Nominals]:
    """Parse each text, and find the tokens of its two spans."""
    from kgbuild.parsing.parser import load_parser

    parse = load_parser().parse([marked.text for marked in texts])

    def nominal(paragraph: int, span: tuple[int, int]) -> Nominal:
        low, high = bisect_left(parse.paragraphs, paragraph), bisect_right(parse.paragraphs, paragraph)
        start = bisect_right(parse.offsets, span[0], low, high) - 1
        end = bisect_left(parse.offsets, span[1], low, high)
        heads = [token for token in range(start, end) if not start <= parse.heads[token] < end]
        return Nominal(max(heads, default=end - 1), start, end)

    return [
        Nominals(parse, *(nominal(number, span) for span in sorted([marked.first, marked.second])))
        for number, marked in enumerate(texts)
    ]


def lexical(pair: Nominals) -> Iterator[str]:
    parse, e1, e2 = pair
    words, tags = parse.lowers, parse.tags
    for name, nominal in pair.each():
        yield f"{name} head {pair.lemma(nominal)}"
        yield f"either {pair.lemma(nominal)}"
        yield f"{name} tag {tags[nominal.head]}"
        yield from (f"{name} word {word}" for word in words[nominal.start : nominal.end])
    between = words[e1.end : e2.start]
    for token in range(e1.end, e2.start):
        yield f"between {words[token]}"
        yield f"between tag {tags[token]}"
        yield f"between prefix {words[token][:5]}"
    yield from (f"between {one} {other}" for one, other in pairwise(["<", *between, ">"]))
    yield "between tags " + "_".join(tag[0] for tag in tags[e1.end : e2.start])
    yield f"distance {min(len(between), 12)}"
    sentence = range(parse.bounds[parse.sentence(e1.head)], parse.bounds[parse.sentence(e2.head) + 1])
    for name, token in (("before", e1.start - 1), ("before", e1.start - 2), ("after", e2.end)):
        yield f"{name} {words[token] if token in sentence else ''}"


def hypernyms(pair: Nominals) -> Iterator[str]:
    for name, nominal in pair.each():
        phrase = " ".join(pair.parse.lemmas[nominal.start : nominal.end])
        known = phrase if wordnet().has(phrase) else pair.lemma(nominal)
        yield from (f"{name} {synset}" for synset in _hypernyms(known, "n"))
    for token in range(pair.e1.end, pair.e2.start):
        if pair.parse.tags[token][0] == "V":
            yield from (f"between {synset}" for synset in _hypernyms(pair.parse.lemmas[token], "v"))


def dependency(pair: Nominals) -> Iterator[str]:
    """Paths of one step from each nominal, and the path between them. Prepositions are collapsed."""
    parse = pair.parse
    for name, nominal in pair.each():
        label, governor = _arc(parse, nominal.head)
        yield f"{name} {label}"
        yield from (f"{name} {label} {word}" for word in _names(parse, governor))
    first, second = (_upward(parse, nominal.head) for nominal in (pair.e1, pair.e2))
    top = next((token for token in first if token in second), None)
    if top is None:
        return
    up, down = first[: first.index(top)], second[: second.index(top)]
    labels = " ".join([*(_arc(parse, t)[0] for t in up), "^", *(_arc(parse, t)[0] for t in reversed(down))])
    inner = [token for token in (*up, top, *down) if token not in (pair.e1.head, pair.e2.head)]
    yield from (f"on path {word}" for token in inner for word in _names(parse, token))
    yield from (f"up {_arc(parse, token)[0]}" for token in up)
    yield from (f"down {_arc(parse, token)[0]}" for token in down)
    if len(up) + len(down) <= _MAX_PATH:
        yield f"path {labels} {' '.join(map(pair.place, inner))}"
    if len(inner) == 1:
        yield from (f"path {labels} {word}" for word in _names(parse, inner[0]))


def propbank(pair: Nominals) -> Iterator[str]:
    for verb, name, roles in _predicates(pair, "V"):
        labels = {side: look_up("role", name, role) or [f"AM-{role}"] for side, role in roles.items()}
        for side, own in labels.items():
            yield from (f"{side} {label}" for label in own)
            yield from (f"{side} {own[0]} {word}" for word in _names(pair.parse, verb))
        if len(roles) == 2:
            both = f"both {labels['e1'][0]} {labels['e2'][0]}"
            yield f"both {labels['e1'][-1]} {labels['e2'][-1]}"
            yield from (f"{both} {word}" for word in _names(pair.parse, verb))
            yield from (f"both {synset}" for synset in _hypernyms(pair.parse.lemmas[verb], "v"))


def framenet(pair: Nominals) -> Iterator[str]:
    for token, name, roles in _predicates(pair, "VNJ"):
        kind = pair.parse.tags[token][0]
        for frame in look_up("frame", name, kind):
            elements = {side: (look_up("element", name, kind, r) or [r])[0] for side, r in roles.items()}
            for side, element in elements.items():
                yield from (f"{side} {element}", f"{side} {element} {frame}")
            if len(roles) == 2:
                yield from (f"both {frame}", f"both {name}", f"both {elements['e1']} {elements['e2']}")
    for side, nominal in pair.each():
        yield from (f"{side} evokes {frame}" for frame in look_up("frame", pair.lemma(nominal), "N"))


def nominalisation(pair: Nominals) -> Iterator[str]:
    for side, nominal in pair.each():
        if entry := look_up("nominal", pair.lemma(nominal)):
            verb, role = entry
            yield from (f"{side} {role}", f"{side} {verb}")
            yield from (f"{side} {role} {number}" for number in look_up("levin", verb))


def triples(pair: Nominals) -> Iterator[str]:
    first, second = pair.lemma(pair.e1), pair.lemma(pair.e2)
    yield from (f"backward {phrase}" for phrase in look_up("phrases", second, first))
    for phrase in look_up("phrases", first, second):
        yield f"forward {phrase}"
        yield from (f"forward {s}" for s in _hypernyms(phrase.removeprefix("be_").partition("_")[0], "v"))


def similarity(pair: Nominals) -> Iterator[str]:
    for side, nominal in pair.each():
        yield from (f"{side} {noun}" for noun in look_up("similar", pair.lemma(nominal)))


GROUPS: dict[str, Callable[[Nominals], Iterator[str]]] = {
    group.__name__: group
    for group in (lexical, hypernyms, dependency, propbank, framenet, nominalisation, triples, similarity)
}


def features(pair: Nominals, groups: Collection[str] = tuple(GROUPS)) -> list[str]:
    """The boolean features that are true of the pair. Each starts with its group's name and a colon."""
    return sorted({f"{name}:{feature}" for name in groups for feature in GROUPS[name](pair)})


@lru_cache(maxsize=1 << 15)
def _hypernyms(lemma: str, pos: str) -> tuple[str, ...]:
    net = wordnet()
    senses = net.senses(lemma, pos)[:_SENSES]
    above = {net.identifier(synset) for sense in senses for synset in net.ancestors(sense)}
    return (*above, *map(net.lexname, senses[:1]))


def _names(parse: Parse, token: int) -> list[str]:
    """The lemma, and for a verb its Levin and VerbNet class."""
    lemma = parse.lemmas[token]
    return [lemma, *look_up("levin", lemma)] if parse.tags[token][0] == "V" else [lemma]


def _arc(parse: Parse, token: int) -> tuple[str, int]:
    governor = parse.heads[token]
    if parse.deps[token] in ("pobj", "pcomp"):
        return f"{parse.deps[governor]}_{parse.lowers[governor]}", parse.heads[governor]
    return parse.deps[token], governor


def _upward(parse: Parse, token: int) -> list[int]:
    path = [token]
    while parse.heads[path[-1]] != path[-1]:
        path.append(_arc(parse, path[-1])[1])
    return path


def _predicates(pair: Nominals, kinds: str) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each predicate near the pair that has a nominal as, or high within, an argument; and in which roles."""
    parse = pair.parse
    chains = {side: _upward(parse, nominal.head)[:3] for side, nominal in pair.each()}
    for token in sorted({*range(pair.e1.end, pair.e2.start), *chains["e1"], *chains["e2"]}):
        if parse.tags[token][0] in kinds:
            filled = {head: role for role, (head, _) in slots(parse, token).items() if role != "head"}
            roles = {}
            for side, chain in chains.items():
                below = chain[: chain.index(token)] if token in chain else chain
                if own := [filled[head] for head in below if head in filled]:
                    roles[side] = own[0]
            if roles:
                yield token, predicate_name(parse, token), roles
