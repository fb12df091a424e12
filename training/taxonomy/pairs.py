"""Train the is-a scorer on the model-labelled candidates: its trees, its encoder, and their blend.

python -m training.taxonomy.pairs ../shared WORKSPACE [--keep-encoder]
"""

import json
import sys
import zlib
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from kgbuild.hyponyms.candidates import MODELS, PAIR, gather_candidates
from kgbuild.hyponyms.features import add_features, feature_columns
from kgbuild.hyponyms.scorer import REREAD, marked_texts, read_pairs
from kgbuild.minilm import MarkedText
from training.taxonomy.corpora import surveys
from training.taxonomy.labelled import read_labels
from training.trees import held_out_logits, train_trees

RISING = ("best_hit", "hit_mass", "hits", "patterns", "wordnet_parent_sense", "chain", "siblings_confirmed")
OPTIONS = {"trees": 500, "rising": RISING}


def labelled_candidates(shared: Path, workspace: Path) -> tuple[pl.DataFrame, list[MarkedText]]:
    labels, tables, texts = read_labels("is-a"), [], []
    for name, survey, _ in surveys(shared, workspace):
        pairs = add_features(gather_candidates(survey), survey)
        tables.append(pairs.join(labels.filter(corpus=name), on=PAIR, maintain_order="left"))
        texts += marked_texts(tables[-1], survey)
    return pl.concat(tables), texts


def train(table: pl.DataFrame, texts: list[MarkedText], *, keep_encoder: bool) -> None:
    columns, labels = feature_columns(table.drop("corpus", "label")), table["label"].to_numpy()
    # The encoder never sees an eighth of the children, so that the blend is fitted on honest scores.
    unseen = np.array([zlib.crc32(child.encode()) % 8 == 0 for child in table["child"]])
    if not keep_encoder:
        from training.finetune import PairModel

        seen = np.flatnonzero(~unseen)
        PairModel(2).fit([texts[n] for n in seen], labels[seen], epochs=3).save(MODELS / "encoder.npz")
    train_trees(MODELS / "pairs.npz", table, columns, **OPTIONS)

    trees = held_out_logits(table, columns, **OPTIONS)
    reread = np.flatnonzero(unseen & (expit(trees) > REREAD[0]) & (expit(trees) < REREAD[1]))
    scores = np.column_stack([trees[reread], read_pairs([texts[n] for n in reread])])
    blend = LogisticRegression().fit(scores, labels[reread])
    weights = np.round([*blend.coef_[0], *blend.intercept_], 4).tolist()
    (MODELS / "blend.json").write_text(
        json.dumps(dict(zip(["trees", "encoder", "bias"], weights, strict=True)))
    )
    for name, logits in {
        "trees": scores[:, 0],
        "encoder": scores[:, 1],
        "both": blend.decision_function(scores),
    }.items():
        accepted = labels[reread][expit(logits) >= 0.8]
        area = roc_auc_score(labels[reread], logits)
        print(
            f"{name}: AUC {area:.3f}; accepts {len(accepted)} of {len(reread)}, {accepted.mean():.1%} right"
        )


if __name__ == "__main__":
    train(*labelled_candidates(*map(Path, sys.argv[1:3])), keep_encoder="--keep-encoder" in sys.argv)
