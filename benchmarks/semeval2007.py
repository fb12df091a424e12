"""SemEval-2007 Task 4: the rules beside Table 1 of Katrenko and Adriaans (2008), and `types predict`.

python -m benchmarks.semeval2007
"""

import numpy as np
from sklearn.metrics import accuracy_score, precision_recall_fscore_support

from kgbuild.argtypes.models import classify, fit
from kgbuild.argtypes.pairs import read_pairs
from training.relations.semeval import TASK_2007

TABLE_1 = {
    "Cause-Effect": (100, 2.8, 52.7),
    "Instrument-Agency": (78.3, 48.7, 67.6),
    "Product-Producer": (77.8, 38.2, 52.4),
    "Origin-Entity": (100, 26.5, 67.5),
    "Theme-Tool": (66.7, 8.3, 65.2),
    "Part-Whole": (66.7, 15.4, 66.2),
    "Content-Container": (81.8, 47.4, 67.6),
}
"""Precision, recall and accuracy, in the order of the task's files."""


def measures(gold: list, answers: list[bool]) -> np.ndarray:
    """Precision, recall, F and accuracy, in percent."""
    scores = precision_recall_fscore_support(gold, answers, average="binary", zero_division=0)[:3]
    return 100 * np.array([*scores, accuracy_score(gold, answers)])


def main() -> None:
    tables: dict[str, list[np.ndarray]] = {}
    for number in range(1, len(TABLE_1) + 1):
        model = fit(read_pairs(TASK_2007 / "train" / f"relation-{number}-train.txt"))
        test = read_pairs(TASK_2007 / "key" / f"relation-{number}-score.txt")
        tagged, bare = [pair for pair in test if pair.tagged], [pair._replace(marked=None) for pair in test]
        for title, pairs, answers in (
            ("Rules, on the examples with both senses", tagged, list(map(model.accepts, tagged))),
            ("Default, without the sentences", bare, classify([model] * len(test), bare)),
            ("Default", test, classify([model] * len(test), test)),
        ):
            tables.setdefault(title, []).append(measures([pair.holds for pair in pairs], answers))
    for title, rows in tables.items():
        print(f"{title}: P, R, F, accuracy")
        for name, row in zip([*TABLE_1, "mean"], [*rows, np.mean(rows, axis=0)], strict=True):
            published = (
                f"  paper's P, R, accuracy: {TABLE_1[name]}" if "Rules" in title and name in TABLE_1 else ""
            )
            print(f"  {name:18}" + "".join(f"{value:7.1f}" for value in row) + published)


if __name__ == "__main__":
    main()
