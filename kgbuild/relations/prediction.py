"""Classifying marked sentences: with the shipped models, or with a classifier of the user's."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import log_softmax

from kgbuild.files import StrPath
from kgbuild.minilm import MarkedText, pair_classifier
from kgbuild.relations.classifier import Classifier
from kgbuild.relations.examples import window
from kgbuild.relations.features import features, parse_nominals
from kgbuild.relations.labels import LABELS, Label, in_text_order
from kgbuild.relations.resources import CLASSIFIER, ENCODERS

ENCODER_WEIGHT = 0.6
"""The encoders' share in the sum with the SVMs. On 700 held-out training sentences, 0.4 to 0.7 did alike."""
_BATCH = 2000


def predict(
    texts: Sequence[MarkedText], model: StrPath | None = None, *, encoder: bool = True
) -> list[Label]:
    """The relation between e1 and e2 in each text.

    Without `model` these are the nine built-in relations, by the paper's SVMs together with a fine-tuned
    encoder, or by the SVMs alone if `encoder` is false.
    """
    classifier = _shipped() if model is None else Classifier.load(model)
    labels: list[Label] = []
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        found = [features(pair) for pair in parse_nominals(batch)]
        if model is None and encoder:
            linear = classifier.log_probabilities(found)[:, list(map(classifier.labels.index, LABELS))]
            summed = ENCODER_WEIGHT * encoder_scores(batch) + (1 - ENCODER_WEIGHT) * linear
            labels += [LABELS[number] for number in summed.argmax(axis=1)]
        else:
            labels += classifier.predict(found)
    return [in_text_order(label, marked) for label, marked in zip(labels, texts, strict=True)]


def encoder_scores(
    texts: Sequence[MarkedText], encoders: Sequence[tuple[Path, int]] = ENCODERS
) -> np.ndarray:
    """The log-probability of each of `LABELS` by the encoders together, with the left span as e1."""
    ordered = [MarkedText(text, min(one, two), max(one, two)) for text, one, two in texts]
    logits = [
        pair_classifier(path).logits([window(marked, margin) for marked in ordered])[:, -len(LABELS) :]
        for path, margin in encoders
    ]
    return log_softmax(np.mean(logits, axis=0), axis=1)


@cache
def _shipped() -> Classifier:
    return Classifier.load(CLASSIFIER)
