"""From Universal Dependencies to the scheme of spaCy's English models, which the patterns are written in.

Universal Dependencies hang function words on content words. In spaCy's scheme, a preposition heads its noun,
a copula heads its clause, conjuncts form a chain, and a name is headed by its last word.
"""

from dataclasses import dataclass

_LABELS = {
    "acl:relcl": "relcl", "advcl:relcl": "advcl", "aux:pass": "auxpass", "cc:preconj": "preconj",
    "compound:prt": "prt", "csubj:pass": "csubjpass", "det:predet": "predet", "nmod:desc": "compound",
    "nmod:poss": "poss", "nsubj:pass": "nsubjpass", "discourse": "intj", "dislocated": "dep",
    "fixed": "advmod", "flat": "compound", "goeswith": "dep", "iobj": "dative", "list": "appos",
    "obj": "dobj", "obl": "npadvmod", "orphan": "dep", "reparandum": "dep", "vocative": "npadvmod",
}  # fmt: skip
_CLAUSAL = ("nsubj", "csubj", "aux", "mark", "expl", "parataxis", "discourse", "advcl", "obl", "vocative")


@dataclass
class Word:
    """`head` numbers the sentence's words from 0, and a root is its own head."""

    form: str
    tag: str
    dep: str
    head: int

    @property
    def relation(self) -> str:
        return self.dep.partition(":")[0]


def to_english_scheme(words: list[Word]) -> list[Word]:
    """The same words, restructured in place. A tree that has spaCy's labels already stays as it is."""
    for step in (_head_names_last, _raise_copula, _raise_preposition, _chain_conjuncts):
        for number in range(len(words)):
            step(words, number)
    for number, word in enumerate(words):
        word.dep = "ROOT" if word.head == number else _label(word)
    return words


def _children(words: list[Word], head: int, *relations: str) -> list[int]:
    found = (n for n, word in enumerate(words) if word.head == head != n)
    return [n for n in found if not relations or words[n].relation in relations]


def _promote(words: list[Word], child: int, head: int, dep: str) -> None:
    """Put `child` in the place of `head`, which becomes its dependent with the label `dep`."""
    words[child].head = child if words[head].head == head else words[head].head
    words[child].dep = words[head].dep
    words[head].head, words[head].dep = child, dep


def _head_names_last(words: list[Word], first: int) -> None:
    if (parts := _children(words, first, "flat")) and parts[-1] > first:
        for child in _children(words, first):
            if child != parts[-1]:
                words[child].head = parts[-1]
        _promote(words, parts[-1], first, "compound")


def _raise_copula(words: list[Word], predicate: int) -> None:
    if not (copulas := _children(words, predicate, "cop")):
        return
    copula = copulas[-1]
    for child in _children(words, predicate):
        word = words[child]
        of_adjective = word.relation == "obl" and words[predicate].tag.startswith("JJ")
        is_clause = word.relation == "conj" and (
            word.tag[:2] == "VB" or _children(words, child, "cop", "nsubj")
        )
        is_outer = child < copula < predicate or (word.dep == "punct" and child == len(words) - 1)
        if child != copula and (
            is_outer or is_clause or _label(word) == "neg" or (word.relation in _CLAUSAL and not of_adjective)
        ):
            word.head = copula
    if _prepositions(words, predicate):
        dep = "obl"
    else:
        dep = {"JJ": "acomp", "RB": "advmod", "VB": "ccomp"}.get(words[predicate].tag[:2], "attr")
    _promote(words, copula, predicate, dep)


def _prepositions(words: list[Word], head: int) -> list[int]:
    """The words that mark a noun's case, or that mark a gerund as in "by heating"."""
    marks = _children(words, head, "case", *["mark"] * (words[head].tag == "VBG"))
    has_subject = words[head].tag == "VBG" and _children(words, head, "nsubj")
    return [] if has_subject else [n for n in marks if words[n].tag != "POS"]


def _raise_preposition(words: list[Word], noun: int) -> None:
    if words[noun].dep == "pobj" or not (marks := _prepositions(words, noun)):
        return
    for mark in marks:
        rest = _children(words, mark, "fixed")
        for part in rest:
            words[part].dep = "pcomp"
        if rest and words[mark].form.lower() == "such":
            _promote(words, rest[0], mark, "amod")
            mark = rest[0]
        role = {"conj": "conj", "obl:agent": "agent"}.get(words[noun].dep, "prep")
        if role == "conj":
            for conjunction in _children(words, noun, "cc"):
                words[conjunction].head = mark
        _promote(words, mark, noun, "pcomp" if words[noun].tag == "VBG" else "pobj")
        words[mark].dep = role


def _chain_conjuncts(words: list[Word], first: int) -> None:
    previous = first
    for conjunct in _children(words, first, "conj"):
        for child in _children(words, conjunct, "cc", "punct"):
            if previous < child < conjunct and words[child].tag in ("CC", ","):
                words[child].head = previous
        words[conjunct].head, previous = previous, conjunct


def _label(word: Word) -> str:
    if word.relation == "advmod" and word.form.lower() in ("not", "n't", "n’t", "never"):
        return "neg"
    if word.relation == "mark" and word.tag == "TO":
        return "aux"
    if word.relation == "xcomp" and word.tag[:2] in ("NN", "JJ"):
        return "oprd"
    if word.relation in ("root", "cop"):
        return "dep" if word.relation == "root" else "aux"
    return _LABELS.get(word.dep) or _LABELS.get(word.relation, word.relation)
