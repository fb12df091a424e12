"""Training a classifier whose scores are probabilities, with a cross-validated estimate of its quality."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import log_expit, log_softmax

from kgbuild.relations.classifier import PENALTY, Classifier, Features
from kgbuild.relations.labels import OTHER, Label

FOLDS = 5
_USUAL_SCALE = 3.0
"""Log-odds for a unit of margin: about what SemEval-2010 gives, and the prior where examples are few."""


class Trained(NamedTuple):
    """A classifier, and for each example the margins of one that had not seen its group."""

    classifier: Classifier
    held_out: np.ndarray


def train_calibrated(
    examples: Features, labels: Sequence[Label], groups: Sequence[int], *, penalty: float = PENALTY
) -> Trained:
    """Examples whose `groups` agree modulo `FOLDS` are held out together."""
    classifier = Classifier.fit(examples, labels, penalty=penalty)
    count, folds = len(classifier.relations), np.array(groups) % FOLDS
    margins = np.full((len(examples), 2 * count), -1.0)
    for fold in set(folds):
        seen, unseen = np.flatnonzero(folds != fold).tolist(), np.flatnonzero(folds == fold).tolist()
        part = Classifier.fit([examples[n] for n in seen], [labels[n] for n in seen], penalty=penalty)
        columns = [classifier.relations.index(relation) for relation in part.relations]
        margins[np.ix_(unseen, columns + [n + count for n in columns])] = part.margins(
            [examples[n] for n in unseen]
        )
    scales, shifts = _calibration(margins, labels, classifier.relations)
    classifier.weights *= scales
    classifier.weights[-1] += shifts
    return Trained(classifier, margins * scales + shifts)


def _calibration(
    margins: np.ndarray, labels: Sequence[Label], relations: list[str]
) -> tuple[np.ndarray, ...]:
    """The factor and the shift for each column that make the labels likeliest."""
    from scipy.optimize import minimize

    count, rows = len(relations), np.arange(len(labels))
    targets = np.array([relations.index(label.relation) for label in labels])
    signs = np.array([0 if label.relation == OTHER else 1 if label.forward else -1 for label in labels])

    def unpacked(values: np.ndarray) -> tuple[np.ndarray, ...]:
        return np.repeat(values[:2] + _USUAL_SCALE, count), np.append(values[2:], np.zeros(count))

    def loss(values: np.ndarray) -> float:
        scales, shifts = unpacked(values)
        kinds, directions = np.split(margins * scales + shifts, 2, axis=1)
        likelihood = log_softmax(kinds, axis=1)[rows, targets] + log_expit(directions[rows, targets] * signs)
        return values @ values / 2 - likelihood.sum()

    return unpacked(minimize(loss, np.zeros(2 + count), method="L-BFGS-B").x)
