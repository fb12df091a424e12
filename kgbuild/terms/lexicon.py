"""Settling, over the whole corpus, which terms there are and which of them are names."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log10
from typing import NamedTuple

import polars as pl

from kgbuild.terms import variants
from kgbuild.terms.labels import singular_label, uncapitalised
from kgbuild.terms.mentions import ACRONYM, CAPITAL, LOWER, UNSURE, term_key
from kgbuild.terms.term import USES, Term
from kgbuild.wordnet import wordnet

# A capitalised term is a concept when this share of its mentions is "a Pod" or "Pods". Names stay under 3%.
_COUNTABLE = 0.12
_ACRONYM_AS_LABEL = 5  # The acronym is the label when it is this many times as common as the long form.


class _Spelling(NamedTuple):
    form: str
    text: str
    sentence: int
    opener: str
    uses: list[int]  # In the order of USES.


@dataclass
class Lexicon:
    """Terms by id, and the id of each form that mentions one. The user has vouched for the `known` ones."""

    terms: dict[str, Term] = field(default_factory=dict)
    term_of: dict[str, str] = field(default_factory=dict)
    mentions: int = 0
    known: set[str] = field(default_factory=set)

    @property
    def min_count(self) -> int:
        """The mentions that make a phrase a set term: 2 in a chapter, 3 in a textbook, 5 in an encyclopedia."""
        return max(2, round(3 * log10(self.mentions + 1) - 13.4))

    def is_established(self, term: str) -> bool:
        found = self.terms[term]
        return found.given or found.count >= self.min_count or term in self.known or wordnet().has(found.key)

    def common(self, key: str) -> str | None:
        """The id of the common noun with this key."""
        term = self.term_of.get(LOWER + key)
        return term if term is not None and not self.terms[term].is_name else None

    def heads(self, term: str) -> list[str]:
        """The ids of the established phrases that a term is built on, longest first."""
        found = (self.common(key) for key in self.terms[term].heads())
        return [head for head in found if head and head != term and self.is_established(head)]

    def find(self, text: str) -> str | None:
        """The id of a term as a person would type it."""
        cases = [LOWER, ACRONYM, CAPITAL, UNSURE] if text.islower() else [CAPITAL, ACRONYM, LOWER, UNSURE]
        forms = (case + term_key(text, plural) for case in cases for plural in (False, True))
        return next((self.term_of[form] for form in forms if form in self.term_of), None)

    def add(self, text: str, *, given: bool = True) -> str:
        """The id of a term, which is entered if the corpus lacks it. A `given` spelling becomes its label."""
        name = self.find(text)
        if name is None:
            net, written = wordnet(), term_key(text)
            key = written if net.has(written) else term_key(text, plural=True)
            is_name = _only_names(key) and bool(net.related(net.senses(key)[0], "instance_of"))
            name = (CAPITAL if is_name else LOWER) + key
            self.terms.setdefault(name, Term(text, key, is_name))
            self.term_of[name] = name
        term = self.terms[name]
        if given and not term.given:
            text, term.label, term.given = term.label, text, True
        if given and text != term.label:
            term.variants.append(text)
        return name


def settle_terms(spellings: pl.LazyFrame, wanted: Iterable[str] = ()) -> Lexicon:
    """The lexicon of the forms that recur, that WordNet has or that are `wanted`, from `count_spellings`."""
    table = (
        spellings.with_columns(plural=pl.col("plural") * pl.col("count"))
        .group_by("form", "text")
        .agg(pl.col(USES).sum(), pl.col("opener").min(), pl.col("sentence").min())
        .collect(engine="streaming")
    )
    lexicon, key = Lexicon(mentions=int(table["count"].sum())), pl.col("form").str.slice(1)
    recurs = pl.col("count").sum().over(key) > 1
    table = table.filter(recurs | key.is_in(list(wordnet().lemmas())) | pl.col("form").is_in(list(wanted)))
    table = table.sort("count", "text", "form", descending=[True, False, False])
    keys, groups = set(table.select(key).to_series()), defaultdict(list)
    singular_heads = set(table.filter(pl.col("plural") == 0).select(key.str.extract(r"(\S+)$")).to_series())
    for form, text, sentence, opener, *uses in table.select(_Spelling._fields[:-1] + USES).iter_rows():
        shared = variants.spelling_key(form[1:], keys, plural=uses[1] > 0)
        groups[shared].append(_Spelling(form, text, sentence, opener, uses))

    for group in groups.values():
        for is_name, own in _tell_apart(group):
            term = _make_term(own, is_name, singular_heads)
            name = (CAPITAL if is_name else LOWER) + term.key
            if lexicon.terms.setdefault(name, term) is not term:
                lexicon.terms[name].absorb(term)
            lexicon.term_of |= {spelling.form: name for spelling in own}
            lexicon.term_of.setdefault(name, name)

    defined = spellings.filter(pl.col("acronym") != "").group_by("acronym", "form").agg(pl.sum("count"))
    counts: Counter[tuple[str, str]] = Counter()
    for acronym, form, count in defined.sort("acronym", "form").collect().iter_rows():
        counts[ACRONYM + term_key(acronym), form] += count
    _fold(lexicon, variants.acronyms(lexicon.terms, lexicon.term_of, counts), relabel=True)
    _fold(lexicon, variants.short_names(lexicon.terms), relabel=False)
    return lexicon


def _tell_apart(group: list[_Spelling]) -> Iterable[tuple[bool, list[_Spelling]]]:
    """Split the spellings of one key into a common noun and names: turkey and Turkey, aid and AIDS."""
    by_case = defaultdict(list)
    for spelling in group:
        by_case[spelling.form[0]].append(spelling)
    lower, capital, acronym, unsure = (by_case[case] for case in (LOWER, CAPITAL, ACRONYM, UNSURE))
    if len(lower) == len(group):
        return [(False, group)]
    key = group[0].form[1:]
    if acronym and (capital or (lower and " " not in key)) and _total(acronym) < _total(capital + lower):
        acronym = []  # "US" among "us", or shouting: too unsure to be either.
    elif acronym and " " not in key:
        lower = capital = unsure = []
    if (capital or acronym) and _is_concept(key, capital + acronym, lower):
        return [(False, lower + capital + acronym + unsure)]
    names = capital + acronym
    if not names and not lower:
        tagged_proper = 2 * _total(unsure, "proper") > _total(unsure)
        return [(tagged_proper and (_only_names(key) or not wordnet().has(key.rpartition(" ")[2])), unsure)]
    (names if _total(names) > _total(lower) else lower).extend(unsure)
    return [(is_name, own) for is_name, own in ((False, lower), (True, names)) if own]


def _is_concept(key: str, capitalised: list[_Spelling], lower: list[_Spelling]) -> bool:
    """Whether a term with capitals is a common noun all the same."""
    net, count = wordnet(), _total(capitalised)
    if _only_names(key) and net.related(net.senses(key)[0], "instance_of"):
        return False
    plurals = sum(s.uses[0] for s in capitalised if s.text.endswith("s"))
    countable = _total(capitalised, "indefinite") + min(plurals, count - plurals)
    if countable >= max(2, _COUNTABLE * count):
        return True
    senses = net.senses(key)
    if capitalised[0].form[0] == ACRONYM:
        written = capitalised[0].text
        return written[0].islower() or (bool(senses) and net.lexname(senses[0]) == "noun.substance")
    return _total(lower) >= count and all(key in net.names(sense) for sense in senses)


def _only_names(key: str) -> bool:
    """Whether WordNet has the key, and always writes it with a capital."""
    net = wordnet()
    return net.has(key) and all(key not in net.names(sense) for sense in net.senses(key))


def _total(spellings: list[_Spelling], use: str = "count") -> int:
    place = USES.index(use)
    return sum(spelling.uses[place] for spelling in spellings)


def _make_term(spellings: list[_Spelling], is_name: bool, singular_heads: set[str]) -> Term:
    votes: dict[str, float] = defaultdict(float)
    for spelling in spellings:
        count, plural, *_, initial = spelling.uses
        # A plural, or a capital at the start of a sentence or in a heading, says little of the spelling.
        unsure = spelling.form[0] == UNSURE or (not is_name and (plural or spelling.text.endswith("s")))
        votes[_label(spelling, is_name, singular_heads)] += 0.001 * count + (0 if unsure else count - initial)
    label, *others = sorted(votes, key=lambda text: -votes[text])
    uses = dict(zip(USES, map(sum, zip(*(s.uses for s in spellings), strict=True)), strict=True))
    first = min(spelling.sentence for spelling in spellings)
    others = [text for text in others if text.lower() not in (label.lower(), label.lower() + "s")]
    return Term(label, term_key(label), is_name, others, False, first, spellings[0].opener, **uses)


def _label(spelling: _Spelling, is_name: bool, singular_heads: set[str]) -> str:
    if is_name:
        return spelling.text
    label = singular_label(spelling.text, singular_heads) if spelling.uses[1] else spelling.text
    if spelling.form[0] == UNSURE:
        return uncapitalised(label, words=None)
    return uncapitalised(label, words=1) if spelling.uses[-1] == spelling.uses[0] else label


def _fold(lexicon: Lexicon, long_forms: dict[str, str], *, relabel: bool) -> None:
    for short_id, long_id in long_forms.items():
        short, long = lexicon.terms.pop(short_id), lexicon.terms[long_id]
        if relabel and short.count >= _ACRONYM_AS_LABEL * long.count:
            long.label, short.label = short.label, long.label
        long.absorb(short)
    lexicon.term_of = {form: long_forms.get(term, term) for form, term in lexicon.term_of.items()}
