"""Which WordNet sense a term has in the corpus, if any: a trained score for each of its senses."""

from collections import defaultdict
from collections.abc import Sequence
from math import log

import numpy as np
import polars as pl
from scipy import sparse

from kgbuild.assets import DATA
from kgbuild.classes.vectors import NAMED_BY, nearest
from kgbuild.knowledge import IsA
from kgbuild.survey import Survey
from kgbuild.terms.term import USES, Term
from kgbuild.trees import load_trees
from kgbuild.wordnet.index import Synset, wordnet
from kgbuild.wordnet.meanings import Meaning

MODEL = DATA / "senses.npz"

_NEIGHBOURS, _SUBJECT_TERMS = 8, 1500
_VIEWS = ("contexts", "neighbours", "parents", "children", "subject", "close_subject")
_OF_SENSE = (
    *"prior rank tagged depth hyponyms synonyms field instance has_topic".split(),
    *"parent_support parent_overlap child_support neighbour_overlap relatives".split(),
)
_OF_TERM = (
    *"senses all_senses keyness mentions words is_name capitals parent_mass child_mass".split(),
    *(f"{use}_share" for use in USES[1:]),
)
_COMPARED = (*_VIEWS, "prior", *_OF_SENSE[-5:])
FEATURES = (*_VIEWS, *_OF_SENSE, *_OF_TERM, *(f"{name}_lead" for name in _COMPARED), "total_lead")

Senses = dict[str, dict[Synset, float]]
"""For each term, the probability that each sense is right. Close senses can both be."""


def align_senses(terms: Sequence[str], edges: Sequence[IsA], survey: Survey) -> Senses:
    table = describe_senses(terms, edges, survey)
    found: Senses = defaultdict(dict)
    probabilities = load_trees(MODEL).probabilities(table).tolist()
    for term, sense, probability in zip(table["term"], table["sense"], probabilities, strict=True):
        found[term][sense] = probability
    return dict(found)


def describe_senses(terms: Sequence[str], edges: Sequence[IsA], survey: Survey) -> pl.DataFrame:
    """A row of `FEATURES` for each sense of each of the terms that WordNet has."""
    meanings, lexicon = survey.meanings, survey.lexicon
    terms = [term for term in terms if meanings.own(term)]
    parents: dict[str, dict[str, float]] = defaultdict(dict)
    children: dict[str, dict[str, float]] = defaultdict(dict)
    for edge in edges:
        parents[edge.child][edge.parent] = children[edge.parent][edge.child] = edge.grounds.confidence
    neighbours = _neighbours(terms, survey)
    in_corpus = {sense: prior for term in terms for sense, prior in meanings.own(term).senses.items()}

    rows, keys = [], []
    for number, term in enumerate(terms):
        above = [(meanings.loose(parent), weight) for parent, weight in parents[term].items()]
        below = [(meanings.own(child), weight) for child, weight in children[term].items()]
        beside = [(meanings.own(other), weight) for other, weight in neighbours[term].items()]
        above, below, beside = ([pair for pair in own if pair[0]] for own in (above, below, beside))
        general = _of_term(lexicon.terms[term], meanings.own(term), above, below, lexicon.mentions)
        for rank, (sense, prior) in enumerate(meanings.own(term).senses.items()):
            keys.append((number, sense))
            own = _of_sense(sense, lexicon.terms[term].key)
            rows.append((prior, rank, *own, *_support(sense, above, below, beside, in_corpus), *general))

    numbers, senses = np.array(keys, dtype=int).reshape(-1, 2).T
    vectors = wordnet().vectors[senses]
    views = [
        _context_vectors(terms, survey),
        *(_mean_vectors(terms, g, survey) for g in (neighbours, parents, children)),
    ]
    columns = [(view[numbers] * vectors).sum(axis=1) for view in views] + _subject_fit(
        terms, numbers, vectors, survey
    )
    values = np.column_stack([*columns, np.array(rows).reshape(-1, len(_OF_SENSE + _OF_TERM))])
    table = pl.DataFrame(values, _VIEWS + _OF_SENSE + _OF_TERM, orient="row")
    table = table.with_columns(
        term=pl.Series(terms, dtype=pl.String).gather(numbers), sense=senses, total=sum(columns)
    )
    return table.with_columns(_lead(name) for name in (*_COMPARED, "total"))


def _lead(name: str) -> pl.Expr:
    """How far a value is ahead of that of the term's best other sense."""
    value = pl.col(name)
    best, second = value.max().over("term"), value.top_k(2).min().over("term")
    return (value - pl.when(value == best).then(second).otherwise(best)).alias(f"{name}_lead")


Weighted = list[tuple[Meaning, float]]


def _of_term(term: Term, meaning: Meaning, above: Weighted, below: Weighted, mentions: int) -> tuple:
    return (
        len(meaning.senses),
        len(wordnet().senses(term.key)),
        log(term.keyness(mentions)),
        log(term.count + 1),
        term.key.count(" "),
        term.is_name,
        sum(map(str.isupper, term.label)),
        sum(weight for _, weight in above),
        sum(weight for _, weight in below),
        *(getattr(term, use) / (term.count + 1) for use in USES[1:]),
    )


def _of_sense(sense: Synset, key: str) -> tuple:
    net = wordnet()
    return (
        log(dict(zip(net.senses(key), net.counts(key), strict=True)).get(sense, 0) + 1),
        len(net.ancestors(sense)),
        len(net.related(sense, "hypernym", inverse=True)),
        len(net.names(sense)),
        net.lexname(sense) in ("noun.animal", "noun.plant", "noun.substance", "noun.body", "noun.food"),
        bool(net.related(sense, "instance_of")),
        bool(net.related(sense, "topic")),
    )


def _support(sense: Synset, above: Weighted, below: Weighted, beside: Weighted, in_corpus: dict) -> tuple:
    """How well the sense fits under the term's parents, over its children and beside its neighbours."""
    net = wordnet()
    ancestors = net.ancestors(sense)

    def overlap(others: Weighted) -> float:
        shared = (w * sum(m.above.get(ancestor, 0) for ancestor in ancestors) / m.depth for m, w in others)
        return sum(shared) / (sum(weight for _, weight in others) + 0.01)

    relatives = net.hypernyms(sense) + net.related(sense, "holonym") + net.related(sense, "topic")
    relatives += (
        net.related(sense, "hypernym", inverse=True)[:40] + net.related(sense, "holonym", inverse=True)[:40]
    )
    return (
        sum(weight for meaning, weight in above if not ancestors.keys().isdisjoint(meaning.senses)),
        overlap(above),
        sum(weight * meaning.above.get(sense, 0) for meaning, weight in below),
        overlap(beside),
        sum(in_corpus.get(relative, 0) for relative in relatives) / (len(relatives) + 2),
    )


def _neighbours(terms: list[str], survey: Survey) -> dict[str, dict[str, float]]:
    """Each term's most similar ones among the others."""
    known = [term for term in terms if term in survey.vectors.row]
    unit = survey.vectors.unit[[survey.vectors.row[term] for term in known]]
    similar = nearest(unit, unit, _NEIGHBOURS + 1).tocoo()
    found: dict[str, dict[str, float]] = defaultdict(dict)
    for row, column, cosine in zip(
        similar.row.tolist(), similar.col.tolist(), similar.data.tolist(), strict=True
    ):
        if row != column:
            found[known[row]][known[column]] = cosine
    return found


def _word_vectors(senses: list[dict[Synset, float]]) -> np.ndarray:
    """For each word, the average of its senses' vectors."""
    bounds = np.cumsum([0, *map(len, senses)])
    data = (
        [weight for own in senses for weight in own.values()],
        [sense for own in senses for sense in own],
        bounds,
    )
    return (
        sparse.csr_matrix(data, (len(senses), len(wordnet().vectors)), dtype=np.float32) @ wordnet().vectors
    )


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-6)


def _mean_vectors(terms: list[str], related: dict[str, dict[str, float]], survey: Survey) -> np.ndarray:
    mixed: list[dict[Synset, float]] = [defaultdict(float) for _ in terms]
    for term, own in zip(terms, mixed, strict=True):
        for other, weight in related[term].items():
            meaning = survey.meanings.own(other)
            # A compound that WordNet lacks says most by its modifier: a fuel cell is about fuel.
            words = [
                w for w in survey.lexicon.terms[other].key.split(" ") if w != survey.lexicon.terms[term].key
            ]
            for senses in [meaning.senses] if meaning else map(_senses_of_word, words):
                for sense, prior in senses.items():
                    own[sense] += weight * prior
    return _unit(_word_vectors(mixed))


def _senses_of_word(word: str) -> dict[Synset, float]:
    return Term(word, word).senses() if wordnet().has(word) else {}


def _context_vectors(terms: list[str], survey: Survey) -> np.ndarray:
    """The meaning of the words in each term's grammatical contexts."""
    vectors = survey.vectors
    word = pl.col("context").str.replace(rf"^(and|{NAMED_BY}.) ?|^(_ \S+|\S+) ([^_]+)$| \S+ _$", "$3")
    words = pl.DataFrame({"context": vectors.contexts}, {"context": pl.String}).select(word).to_series()
    distinct = words.unique().sort()
    columns = words.cast(pl.Enum(distinct)).to_physical().to_numpy()
    rows = np.array([vectors.row.get(term, -1) for term in terms], dtype=int)
    found = np.zeros((len(terms), wordnet().vectors.shape[1]), dtype=np.float32)
    own = vectors.unit[rows[rows >= 0]]
    by_word = sparse.csr_matrix((own.data, columns[own.indices], own.indptr), (own.shape[0], len(distinct)))
    found[rows >= 0] = by_word @ _word_vectors(list(map(_senses_of_word, distinct)))
    return _unit(found)


def _subject_fit(
    terms: list[str], numbers: np.ndarray, senses: np.ndarray, survey: Survey
) -> list[np.ndarray]:
    """How close each sense is to the corpus's most particular terms: to all of them, and to the nearest."""
    lexicon = survey.lexicon
    weights = np.array([lexicon.terms[term].importance(lexicon.mentions) for term in terms])
    chosen = np.argsort(-weights, kind="stable")[:_SUBJECT_TERMS]
    subject = _word_vectors([survey.meanings.own(terms[number]).senses for number in chosen])
    close = np.zeros(len(senses))
    for start in range(0, len(senses), 2000):
        block = slice(start, start + 2000)
        cosines = np.where(numbers[block, None] == chosen, 0, senses[block] @ subject.T)
        close[block] = (cosines.clip(0) ** 2) ** 2 @ weights[chosen] / weights[chosen].sum()
    return [senses @ _unit(weights[chosen] @ subject), close**0.25]
