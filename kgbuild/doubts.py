"""The table of candidates that fell short of the cut-off, which the workspace keeps for review."""

from collections.abc import Iterable, Mapping

import polars as pl

from kgbuild.knowledge import DOUBTFUL, Fact, IsA, Knowledge
from kgbuild.terms.lexicon import Lexicon

IS_A = "is a"

SCHEMA: dict = {
    "subject": pl.String,
    "relation": pl.String,
    "object": pl.String,
    "subject_is_name": pl.Boolean,
    "object_is_name": pl.Boolean,
    "confidence": pl.Float64,
    "methods": pl.List(pl.String),
    "support": pl.Int64,
    "quotes": pl.List(pl.String),
    "sources": pl.List(pl.String),
}
"""Terms are given by label, since not all are entities. `relation` is `IS_A` or a relation's name."""


def doubtful_table(
    candidates: Iterable[IsA | Fact],
    least: float,
    lexicon: Lexicon,
    knowledge: Knowledge,
    ids: Mapping[str, str],
) -> pl.DataFrame:
    """Those of the candidates, which are between term ids, that have some confidence but less than `least`."""

    def label(term: str) -> str:
        return (knowledge.entities.get(ids.get(term, "")) or lexicon.terms[term]).label

    rows = []
    for candidate in candidates:
        confidence, methods, support, evidence = candidate.grounds
        if DOUBTFUL <= confidence < least:
            subject, relation, target = (
                candidate[:3] if isinstance(candidate, Fact) else (candidate.child, IS_A, candidate.parent)
            )
            names = (lexicon.terms[term].is_name for term in (subject, target))
            quotes, sources = [e.quote for e in evidence], [e.source for e in evidence]
            rows.append(
                (
                    label(subject),
                    relation,
                    label(target),
                    *names,
                    confidence,
                    list(methods),
                    support,
                    quotes,
                    sources,
                )
            )
    return pl.DataFrame(rows, SCHEMA, orient="row")
