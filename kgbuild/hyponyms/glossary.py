"""Parents for a glossary's terms from among each other, where a corpus says little or there is none."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from kgbuild.execution import Runner, fingerprint
from kgbuild.hyponyms.scorer import label_pair, reread
from kgbuild.knowledge import Grounds, IsA, rounded
from kgbuild.minilm import embed
from kgbuild.survey import Survey
from kgbuild.terms.words import PRIVATIVE_MODIFIERS
from kgbuild.wordnet import wordnet

# These estimates are not trained. Whoever lists two terms in one glossary vouches that both are well formed
# and of one subject, which rules out the commonest faults of compounds and of WordNet's senses.
_COMPOUND, _WORDNET = 0.93, 0.9
_WORDNET_STEPS = 4  # Farther ancestors fit by chance.
_MIN_PREFIX, _MIN_HEAD = 3, 6  # In letters. Shorter parts of a word match by chance: carpet, pet.
_NEIGHBOURS, _BLOCK = 6, 1000
_CLOSE = 0.55  # The cosine below which two terms are seldom parent and child.


def glossary_edges(survey: Survey, edges: Sequence[IsA], runner: Runner) -> list[IsA]:
    """Edges from heads and WordNet, and for each term that still has no parent, the likeliest similar one."""
    terms = survey.glossary
    if not terms:
        return []
    found = _by_heads(survey) + _by_wordnet(survey)
    listed, least = set(terms), runner.settings.min_confidence
    sure = [e for e in (*found, *edges) if e.grounds.confidence >= least and {e.child, e.parent} <= listed]
    return found + _by_likeness(survey, sure, runner)


def _by_heads(survey: Survey) -> list[IsA]:
    lexicon, found = survey.lexicon, []
    listed = {lexicon.terms[term].key: term for term in survey.glossary}
    for term in survey.glossary:
        own = survey.meanings.own(term)
        if PRIVATIVE_MODIFIERS.isdisjoint(lexicon.terms[term].key.split(" ")):
            heads = [head for head in lexicon.heads(term) if lexicon.terms[head].given]
            for head in (heads or _solid_heads(lexicon.terms[term].key, listed))[:1]:
                # A guinea pig is no pig: WordNet has both, and the one neither under nor like the other.
                upper = survey.meanings.own(head)
                lives = own.fields.get("noun.animal", 0) + own.fields.get("noun.plant", 0) > 0
                if not (own and upper and not own.under(upper) and (lives or not own.same_field(upper))):
                    found.append(IsA(term, head, Grounds(_COMPOUND, ("compound",))))
    return found


def _solid_heads(key: str, listed: dict[str, str]) -> list[str]:
    """The listed terms that the last word ends in, longest first: thermoplastic, plastic."""
    word = key.rpartition(" ")[2]
    return [listed[word[n:]] for n in range(_MIN_PREFIX, len(word) - _MIN_HEAD + 1) if word[n:] in listed]


def _by_wordnet(survey: Survey) -> list[IsA]:
    """The nearest listed term above any of a term's senses."""
    net, meanings, terms = wordnet(), survey.meanings, survey.lexicon.terms
    classes = [term for term in survey.glossary if not terms[term].is_name]
    listed = sorted(
        (prior, sense, term) for term in classes for sense, prior in meanings.own(term).senses.items()
    )
    term_of, found = {sense: term for _, sense, term in listed}, []
    for term in survey.glossary:
        senses = meanings.own(term).senses
        above = [
            (steps, -prior, term_of[ancestor])
            for sense, prior in senses.items()
            for ancestor, steps in net.ancestors(sense).items()
            if 0 < steps <= _WORDNET_STEPS and ancestor in term_of and term_of[ancestor] != term
        ]
        if above:
            found.append(IsA(term, min(above)[2], Grounds(_WORDNET, ("wordnet",))))
    return found


def _by_likeness(survey: Survey, sure: list[IsA], runner: Runner) -> list[IsA]:
    """The encoder judges each orphan against its nearest terms and their parents, in both directions."""
    terms, lexicon = survey.glossary, survey.lexicon
    labels = {term: lexicon.terms[term].label for term in terms}
    parent_of = {edge.child: edge.parent for edge in sure}
    commonest = [term for term, _ in Counter(parent_of.values()).most_common(3)]
    vectors = runner.score("phrases", fingerprint("minilm.py"), embed, list(labels.values()))
    orphans, pairs = [n for n, term in enumerate(terms) if term not in parent_of], []
    for start in range(0, len(orphans), _BLOCK):
        block = orphans[start : start + _BLOCK]
        for number, cosines in zip(block, vectors[block] @ vectors.T, strict=True):
            near = [
                terms[n]
                for n in np.argsort(-cosines, kind="stable")[: _NEIGHBOURS + 1]
                if cosines[n] > _CLOSE
            ]
            options = dict.fromkeys(
                [*near, *(parent_of[term] for term in near if term in parent_of), *commonest]
            )
            pairs += [
                (terms[number], o) for o in options if o != terms[number] and not lexicon.terms[o].is_name
            ]
    up, down = (
        reread([label_pair(labels[p[a]], labels[p[b]]) for p in pairs], runner) for a, b in ((0, 1), (1, 0))
    )
    best: dict[str, IsA] = {}
    for (child, parent), confidence in sorted(
        zip(pairs, expit(up - down.clip(0)), strict=True), key=lambda p: p[1]
    ):
        best[child] = IsA(child, parent, Grounds(rounded(confidence), ("encoder",)))
    return list(best.values())
