"""Derive noun-verb-noun triples and distributionally similar nouns from the training corpora.

    python -m training.relations.background PARSE_CACHE

They stand in for the paper's TextRunner and Google n-grams.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.preprocessing import normalize

from kgbuild.parsing.lemmas import lemma
from kgbuild.relations.resources import BACKGROUND
from training.relations.corpora import CORPORA, parse_tables
from training.relations.lexicons import Entry, write_entries

# The paper takes ten phrases. The other limits keep the table to about a megabyte.
PHRASES, MIN_PAIR_COUNT = 10, 2
NEIGHBOURS, MIN_NOUN_COUNT, LANDMARKS = 8, 8, 3000
_NOUNS = ["NN", "NNS"]


def arcs(table: pl.DataFrame) -> pl.DataFrame:
    """Each common noun with its governor. A preposition is the label of an arc, as in Stanford's scheme."""
    table = table.with_columns(pl.col("word").str.to_lowercase())
    types = table.select("word", "tag").unique()
    types = types.with_columns(lemma=pl.Series([lemma(*row) for row in types.iter_rows()]))
    table = table.join(types, on=["word", "tag"], maintain_order="left").with_row_index("token")
    head, is_object = pl.col("head"), pl.col("dep") == "pobj"
    table = table.with_columns(
        role=pl.when(is_object).then(pl.col("lemma").gather(head)).otherwise("dep"),
        head=pl.when(is_object).then(head.gather(head)).otherwise(head),
    ).with_columns(governor=pl.col("lemma").gather(head), governor_tag=pl.col("tag").gather(head))
    words = pl.all_horizontal(pl.col("lemma", "governor", "role").str.contains("^[a-z]{2,}$"))
    return table.filter(words).select("token", "lemma", "tag", "role", "head", "governor", "governor_tag")


def triples(table: pl.DataFrame) -> pl.DataFrame:
    nouns = table.filter(pl.col("tag").is_in(_NOUNS), pl.col("governor_tag").str.starts_with("V"))
    is_subject = pl.col("role").is_in(["nsubj", "nsubjpass"])
    pairs = nouns.filter(is_subject).join(nouns.filter(~is_subject), on="head")
    voice = pl.when(role="nsubjpass").then(pl.lit("be_")).otherwise(pl.lit(""))
    preposition = ("_" + pl.col("role_right")).replace(["_dobj", "_attr"], ["", ""])
    return pairs.select(first="lemma", second="lemma_right", phrase=voice + pl.col("governor") + preposition)


def contexts(table: pl.DataFrame) -> pl.DataFrame:
    upward = table.filter(pl.col("tag").is_in(_NOUNS)).select(
        "lemma", context=pl.format("{} {}", "role", "governor")
    )
    downward = table.filter(pl.col("governor_tag").is_in(_NOUNS), pl.col("role") != "det")
    return pl.concat(
        [upward, downward.select(lemma="governor", context=pl.format("{}: {}", "role", "lemma"))]
    )


def commonest_phrases(found: pl.DataFrame) -> list[Entry]:
    counts = found.filter(pl.len().over("first", "second") >= MIN_PAIR_COUNT).group_by(found.columns).len()
    ranked = counts.sort(["len", "phrase"], descending=[True, False])
    key = pl.format("phrases {} {}", "first", "second").alias("key")
    return ranked.group_by(key).agg(pl.col("phrase").head(PHRASES).str.join(" ")).rows()


def neighbours(found: pl.DataFrame) -> Iterator[Entry]:
    """For each noun, the nearest of the commonest nouns, by the cosine of positive PMI vectors."""
    found = found.filter(pl.len().over("lemma") >= MIN_NOUN_COUNT, pl.len().over("context") >= 3)
    counts = found.group_by("lemma", "context").len().sort("lemma", "context")
    rows, columns = ((counts[name].rank("dense") - 1).to_numpy() for name in ("lemma", "context"))
    nouns, seen = (
        counts["lemma"].unique(maintain_order=True).to_list(),
        counts["len"].to_numpy().astype(float),
    )
    of_noun, of_context = np.bincount(rows, seen), np.bincount(columns, seen) ** 0.75
    information = np.log(seen * of_context.sum() / (of_noun[rows] * of_context[columns])).clip(0)
    vectors = normalize(sparse.csr_array((information.astype(np.float32), (rows, columns))))
    landmarks = np.argsort(-of_noun, kind="stable")[:LANDMARKS]
    similarity = (vectors @ vectors[landmarks].T).toarray()
    for noun, nearest in zip(
        nouns, np.argsort(-similarity, axis=1, kind="stable")[:, :NEIGHBOURS], strict=True
    ):
        yield f"similar {noun}", " ".join(nouns[number] for number in landmarks[nearest])


def main(cache: Path) -> None:
    found = [arcs(table) for corpus in CORPORA for _, table in parse_tables(corpus, cache)]
    entries = commonest_phrases(pl.concat(map(triples, found)))
    write_entries([*entries, *neighbours(pl.concat(map(contexts, found)))], BACKGROUND)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
