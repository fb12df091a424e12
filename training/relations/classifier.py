"""Train the shipped SVMs on SemEval-2010, and print the figures by which the settings were chosen.

    python -m training.relations.classifier SCRATCH

SCRATCH is the folder that the two encoders were given. The test set is not read.
"""

import sys
from pathlib import Path

from kgbuild.relations.features import features, parse_nominals
from kgbuild.relations.labels import LABELS
from kgbuild.relations.learning import train_calibrated
from kgbuild.relations.prediction import encoder_scores
from kgbuild.relations.resources import CLASSIFIER, LINK_MARGIN, SENTENCE_MARGIN
from kgbuild.relations.scoring import macro_f1
from training.relations.semeval import encoder_split, training_set


def main(scratch: Path) -> None:
    examples = training_set()
    labels = [example.label for example in examples]
    found = [features(pair) for pair in parse_nominals([example.marked for example in examples])]
    classifier, margins = train_calibrated(found, labels, range(len(examples)))
    classifier.save(CLASSIFIER)
    print(f"cross-validated macro-F1: {macro_f1(labels, classifier.decide(margins)):.1f}")

    _, held_out = encoder_split()
    linear = classifier.combine(margins)[[examples.index(example) for example in held_out]]
    linear = linear[:, list(map(classifier.labels.index, LABELS))]
    encoders = [
        (scratch / "held-out-encoder.npz", SENTENCE_MARGIN),
        (scratch / "held-out-link-encoder.npz", LINK_MARGIN),
    ]
    logits = encoder_scores([example.marked for example in held_out], encoders)
    for weight in (0, 0.3, 0.4, 0.5, 0.6, 0.7, 1):
        answers = [LABELS[number] for number in (weight * logits + (1 - weight) * linear).argmax(axis=1)]
        print(f"encoder weight {weight}: {macro_f1([example.label for example in held_out], answers):.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
