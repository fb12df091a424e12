"""What one shard shows of its terms: how each is written, and the grammatical contexts it stands in."""

from collections.abc import Iterator

import polars as pl

from kgbuild.parsing import Parse
from kgbuild.terms.mentions import NOUNS, Mention, Mentions

_INDEFINITE = frozenset(["a", "an", "each", "every", "another"])
_VERB_ROLES = {"nsubj": "subject", "dobj": "object", "nsubjpass": "object", "dative": "dative"}
_LIGHT_VERBS = frozenset(["be", "do", "have"])


def determiner(parse: Parse, head: int) -> str:
    """The noun's determiner in lower case, "'s" for any possessor, "1" for a numeral, or ""."""
    token = parse.child(head, "det", "poss", "nummod")
    if token is None:
        return ""
    return {"poss": "'s", "nummod": "1"}.get(parse.deps[token], parse.lowers[token])


def complement(parse: Parse, head: int, *prepositions: str) -> int | None:
    """The object of one of these prepositions that depends on `head`."""
    for child in parse.children[head]:
        if parse.lowers[child] in prepositions and parse.deps[child] in ("prep", "agent"):
            return parse.child(child, "pobj")
    return None


def conjuncts(parse: Parse, head: int) -> list[int]:
    """The token and those coordinated with it further right."""
    found = [head]
    for token in found:
        found += [child for child in parse.children[token] if parse.deps[child] == "conj"]
    return found


def count_spellings(parse: Parse, mentions: Mentions) -> pl.DataFrame:
    """A row for each spelling of each form, with counts of its uses and the first sentence that has it."""
    rows = []
    for head, start, end, form, text, plural, trimmed in mentions.values():
        article, sentence = determiner(parse, head), parse.sentence(head)
        acronym = _acronym(parse, start, end)
        opener = parse.tags[start] if parse.lowers[start + 1 : start + 2] != ["-"] else "HYPH"
        rows.append(
            (
                form,
                text,
                plural,
                acronym,
                opener,
                article in _INDEFINITE,
                article in ("the", "'s", "this", "that", "these", "those"),
                parse.tags[head].startswith("NNP"),
                trimmed,
                parse.lowers[end : end + 1] == ["of"],
                parse.deps[head] in ("nsubj", "nsubjpass"),
                start == parse.bounds[sentence] or parse.tags[start - 1] in ("``", ":"),
                sentence,
            )
        )
    uses = ["indefinite", "definite", "proper", "trimmed", "with_of", "subject", "initial"]
    schema = {"form": pl.String, "text": pl.String, "plural": pl.Boolean, "acronym": pl.String}
    schema |= {"opener": pl.String, **dict.fromkeys(uses, pl.Boolean), "sentence": pl.Int64}
    return (
        pl.DataFrame(rows, schema=schema, orient="row")
        .group_by("form", "text", "plural", "acronym", maintain_order=True)
        .agg(pl.len().alias("count"), pl.col(uses).sum(), pl.first("opener", "sentence"))
    )


def _acronym(parse: Parse, start: int, end: int) -> str:
    """The short form in "deoxyribonucleic acid (DNA)", if its letters come in order in the term."""
    after = parse.words[end : end + 3]
    if len(after) < 3 or (after[0], after[2]) != ("(", ")") or sum(map(str.isupper, after[1])) < 2:
        return ""
    short, long = after[1].removesuffix("s"), parse.text(start, end).lower()
    letters = iter(long)
    spelt = all(letter in letters for letter in short.lower() if letter.isalnum())
    return short if spelt and short[0].lower() == long[0] and len(long) > 2 * len(short) else ""


def count_contexts(parse: Parse, mentions: Mentions) -> pl.DataFrame:
    """How often each form stands in each grammatical context, such as "object catch"."""
    rows = [(m.form, context) for m in mentions.values() for context in _contexts(parse, mentions, m)]
    table = pl.DataFrame(rows, schema={"form": pl.String, "context": pl.String}, orient="row")
    return table.group_by("form", "context", maintain_order=True).len("count")


def _contexts(parse: Parse, mentions: Mentions, mention: Mention) -> Iterator[str]:
    deps, heads, lemmas = parse.deps, parse.heads, parse.lemmas
    first = mention.head
    while deps[first] == "conj":
        first = heads[first]
    if first != mention.head:
        listed = [mentions[token] for token in conjuncts(parse, first) if token in mentions]
        yield from (f"and {other.key}" for other in listed[:8] if other is not mention)
    role, governor = deps[first], heads[first]
    if role in _VERB_ROLES and lemmas[governor] not in _LIGHT_VERBS:
        yield f"{_VERB_ROLES[role]} {lemmas[governor]}"
    elif role == "pobj":
        verb = lemmas[heads[governor]]
        yield f"subject {verb}" if deps[governor] == "agent" else f"{verb} {lemmas[governor]} _"
    elif role == "poss":
        yield f"has {lemmas[governor]}"
    for child in parse.children[mention.head]:
        dep = deps[child]
        if dep == "conj" and first == mention.head:
            yield from (f"and {mentions[t].key}" for t in conjuncts(parse, child)[:7] if t in mentions)
        elif dep in ("amod", "compound", "acl") and not mention.start <= child < mention.end:
            yield f"modifier {lemmas[child]}"
        elif dep == "prep" and child >= mention.end:
            noun = parse.child(child, "pobj")
            if noun is not None and parse.tags[noun] in NOUNS:
                yield f"_ {lemmas[child]} {lemmas[noun]}"
