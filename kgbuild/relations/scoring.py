"""The official score of SemEval-2010 Task 8."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath
from kgbuild.relations.labels import OTHER, Label
from kgbuild.relations.reading import read_answers


class Score(NamedTuple):
    """Percentages, and the number of gold examples."""

    relation: str
    precision: float
    recall: float
    f1: float
    examples: int


def relation_scores(gold: Sequence[Label], answers: Sequence[Label | None]) -> list[Score]:
    """A score for each relation of `gold` but Other, then their mean. A wrong direction is a wrong answer."""
    scores = []
    for relation in sorted({label.relation for label in gold} - {OTHER}):
        right = sum(g == answer and g.relation == relation for g, answer in zip(gold, answers, strict=True))
        given = sum(answer is not None and answer.relation == relation for answer in answers)
        wanted = sum(label.relation == relation for label in gold)
        shares = (right / max(given, 1), right / wanted, 2 * right / (given + wanted))
        scores.append(Score(relation, 100 * shares[0], 100 * shares[1], 100 * shares[2], wanted))
    precision, recall, f1 = np.mean([row[1:4] for row in scores] or [(0, 0, 0)], axis=0).tolist()
    return [*scores, Score("macro average", precision, recall, f1, sum(row.examples for row in scores))]


def score(answers: StrPath, key: StrPath) -> list[Score]:
    """The scores of a file of answers. An example without an answer is missed."""
    given, right = read_answers(answers), read_answers(key)
    if unknown := [name for name in given if name not in right]:
        raise KgbuildError(
            f"{answers} answers {unknown[0]}, which is not in {key}. Name the key of that file."
        )
    return relation_scores(list(right.values()), [given.get(name) for name in right])


def macro_f1(gold: Sequence[Label], answers: Sequence[Label | None]) -> float:
    return relation_scores(gold, answers)[-1].f1
