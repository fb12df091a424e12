"""The second pass: the encoder reads the proposals that passed the filter, and the two scores are joined."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from scipy.special import log_softmax, logsumexp

from kgbuild.execution import Runner, fingerprint
from kgbuild.inference import Floats
from kgbuild.minilm import MarkedText, pair_classifier
from kgbuild.relations.labels import LABELS, label_of
from kgbuild.relations.resources import LINK_ENCODER, LINK_VERDICT


def link_scores(windows: Sequence[MarkedText], encoder: Path = LINK_ENCODER) -> Floats:
    """The log-probability of each of `LABELS` for each link."""
    return log_softmax(pair_classifier(encoder).logits(windows)[:, : len(LABELS)], axis=1)


def signals(filter_scores: np.ndarray, scores: Floats, labels: Sequence[int]) -> np.ndarray:
    """For each proposal: 1, the filter's log-odds, the encoder's that any relation holds, and that it is this."""
    related = logsumexp(scores[:, 1:], axis=1)
    own = scores[np.arange(len(labels)), labels] - related
    return np.column_stack([np.ones(len(labels)), filter_scores, related - scores[:, 0], own])


def judged_scores(rows: pl.DataFrame, runner: Runner) -> pl.Series:
    """The calibrated log-odds of rows of the stage that have a window."""
    if rows.is_empty():
        return rows["score"]
    windows = [MarkedText(text, (a, b), (c, d)) for text, (a, b, c, d) in rows.select("text", "spans").rows()]
    version = fingerprint(LINK_ENCODER, "minilm.py", "relations/verdict.py")
    scores = runner.score("links", version, link_scores, windows)
    labels = [LABELS.index(label_of(*row)) for row in rows.select("relation", "subject_first").rows()]
    weights = json.loads(LINK_VERDICT.read_text(encoding="utf-8"))["weights"]
    return pl.Series("score", (signals(rows["score"].to_numpy(), scores, labels) * weights).sum(axis=1))
