"""SemEval-2010 Task 8: the paper's method, its learning curve and ablation, and the shipped models.

python -m benchmarks.semeval2010
"""

from collections.abc import Collection

from kgbuild.relations import predict, read_examples
from kgbuild.relations.features import GROUPS, features, parse_nominals
from kgbuild.relations.labels import Label
from kgbuild.relations.learning import train_calibrated
from kgbuild.relations.scoring import macro_f1
from training.relations.semeval import TASK_2010, training_set

PAPER_CURVE = {1000: 73.08, 2000: 77.02, 4000: 79.93, 8000: 82.19}


def cross_validated(found: list[list[str]], labels: list[Label], groups: Collection[str]) -> float:
    kept = [[name for name in own if name.partition(":")[0] in groups] for own in found]
    classifier, margins = train_calibrated(kept, labels, range(len(labels)))
    return macro_f1(labels, classifier.decide(margins))


def main() -> None:
    training, test = training_set(), read_examples(TASK_2010 / "TEST_FILE_FULL.TXT")
    labels, gold = ([example.label for example in part] for part in (training, test))
    found, tested = (
        [features(pair) for pair in parse_nominals([example.marked for example in part])]
        for part in (training, test)
    )
    print("Official macro-F1 on the test set")
    for name, encoder in (("relations predict", True), ("relations predict --paper", False)):
        print(f"  {name}: {macro_f1(gold, predict([e.marked for e in test], encoder=encoder)):.2f}")
    for size, published in PAPER_CURVE.items():
        classifier = train_calibrated(found[:size], labels[:size], range(size)).classifier
        print(f"  {size} sentences: {macro_f1(gold, classifier.predict(tested)):.2f} (paper: {published})")
    print(
        f"Cross-validated on the training set: {cross_validated(found, labels, GROUPS):.1f} with all groups"
    )
    for group in GROUPS:
        alone, without = (cross_validated(found, labels, own) for own in ({group}, GROUPS.keys() - {group}))
        print(f"  {group}: {alone:.1f} alone, {without:.1f} without", flush=True)


if __name__ == "__main__":
    main()
