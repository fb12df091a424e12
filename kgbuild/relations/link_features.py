"""What the linear filter knows of a proposal. Features without a relation's name are shared by all nine."""

from functools import lru_cache

from kgbuild.parsing import Parse
from kgbuild.relations.candidates import Candidate, Proposal, noun_class
from kgbuild.relations.links import Filler, Link, is_passive
from kgbuild.terms.usage import determiner
from kgbuild.wordnet import Synset, wordnet


def proposal_features(parse: Parse, candidate: Candidate) -> list[list[str]]:
    """The features of each of the candidate's proposals."""
    link = candidate.link
    shared = _clause(parse, link)
    shared += _argument(parse, link.first, link.first_role) + _argument(parse, link.second, link.second_role)
    return [shared + _meaning(parse, proposal) for proposal in candidate.proposals]


def _clause(parse: Parse, link: Link) -> list[str]:
    token, tags = link.predicate, parse.tags
    left, right = sorted([link.first.mention, link.second.mention])
    between = tags[left.end : right.start]
    found = [
        f"gap {len(between).bit_length()} {tags[token][0]}",
        f"predicate {tags[token]} {parse.deps[token]}",
        f"passive {tags[token][0] == 'V' and is_passive(parse, token)}",
        f"verbs {sum(tags[t][0] == 'V' and t != token for t in range(left.end, right.start))}",
        f"nouns before {min(3, sum(tag[0] == 'N' for tag in tags[left.end : token]))}",
        f"nouns after {min(3, sum(tag[0] == 'N' for tag in tags[token + 1 : right.start]))}",
    ]
    found += sorted({f"between {tag}" for tag in between})
    for child in parse.children[token]:
        dep = parse.deps[child]
        found.append(f"with {parse.lowers[child] if dep in ('prep', 'aux', 'mark') else dep}")
    return found


def _argument(parse: Parse, filler: Filler, role: str) -> list[str]:
    mention, kind = filler.mention, noun_class(parse.lemmas[filler.mention.head])
    role = role if role in ("subj", "obj", "self", "head", "poss") else "prep"
    article = determiner(parse, mention.head)
    following = parse.tags[mention.end] if mention.end < len(parse.tags) else "."
    found = [
        f"noun {parse.lemmas[mention.head]}",
        f"class {kind}",
        f"{role} route {filler.route}",
        f"{role} determiner {article}",
        f"{role} next {following}",
        f"{role} previous {parse.tags[mention.start - 1]}",
        f"shape {mention.form[0]} {min(mention.key.count(' '), 2)} {article if article == 'the' else ''}",
        f"trimmed {mention.trimmed}",
        f"known {wordnet().has(mention.key)} {' ' in mention.key}",
        *(f"step {step}" for step in filler.route.split()),
    ]
    for child in parse.children[mention.head]:
        if role != "head" and not mention.start <= child < mention.end:
            dep = parse.deps[child]
            modifier = parse.lowers[child] if dep == "prep" else dep
            found += [f"{role} modifier {modifier}", f"modifier {modifier} {kind}"]
    return found


def _meaning(parse: Parse, proposal: Proposal) -> list[str]:
    relation, cue, subject, target = proposal
    lemmas = [parse.lemmas[filler.mention.head] for filler in (subject, target)]
    terms = [
        filler.mention.key if wordnet().has(filler.mention.key) else lemma
        for filler, lemma in zip((subject, target), lemmas, strict=True)
    ]
    kinds = [noun_class(term) for term in terms]
    found = ["", cue, f"classes {kinds[0]} {kinds[1]}", f"wordnet {_wordnet_link(*terms)}"]
    for side, filler, lemma, term, kind in zip("so", (subject, target), lemmas, terms, kinds, strict=True):
        mention = filler.mention
        found += [
            f"{side} noun {lemma}",
            f"{side} {cue} {kind}",
            f"{side} case {mention.form[0]} {mention.plural}",
            f"{side} of {parse.lowers[mention.end : mention.end + 1] == ['of']}",
            *(f"{side} under {synset}" for synset in _hypernyms(term)),
        ]
    return [f"{relation} {feature}" for feature in found]


@lru_cache(maxsize=1 << 15)
def _hypernyms(term: str) -> tuple[str, ...]:
    net = wordnet()
    return tuple(net.identifier(above) for sense in net.senses(term)[:1] for above in net.ancestors(sense))


@lru_cache(maxsize=1 << 15)
def _above(term: str) -> tuple[frozenset[Synset], frozenset[Synset]]:
    """All that WordNet says the term can be a kind of, and a part of."""
    net = wordnet()
    kinds = frozenset(above for sense in net.senses(term)[:4] for above in net.ancestors(sense))
    return kinds, frozenset(whole for kind in kinds for whole in net.related(kind, "holonym"))


def _wordnet_link(subject: str, target: str) -> str:
    net = wordnet()
    (subject_kinds, subject_wholes), (target_kinds, _) = _above(subject), _above(target)
    if not subject_kinds.isdisjoint(net.senses(target)) or not target_kinds.isdisjoint(net.senses(subject)):
        return "kind"
    return "none" if subject_wholes.isdisjoint(target_kinds) else "part"
