"""Train the linear filter of proposals, and print its cross-validated precision.

python -m training.relations.link_filter
"""

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import precision_recall_curve

from kgbuild.relations.resources import LINK_FILTER
from training.relations.labelled import FOLDS, Judged, judged_proposals

STRENGTH = 0.2  # The inverse penalty. Of 0.05, 0.1 and 0.2 it had the least cross-validated log loss.


def fit_filter(judged: list[Judged], strength: float = STRENGTH) -> dict[str, float]:
    """A weight for each feature that occurs twice. The feature "" is the intercept."""
    vectoriser = CountVectorizer(analyzer=list, min_df=2)
    matrix = vectoriser.fit_transform(item.features for item in judged)
    model = LogisticRegression(C=strength, max_iter=1000).fit(matrix, [item.holds for item in judged])
    weights = dict(zip(vectoriser.get_feature_names_out(), model.coef_[0].tolist(), strict=True))
    return weights | {"": float(model.intercept_[0])}


def held_out_scores(judged: list[Judged], strength: float = STRENGTH) -> np.ndarray:
    """Each proposal's log-odds by a filter that has not seen its document."""
    filters = [fit_filter([item for item in judged if item.fold != fold], strength) for fold in range(FOLDS)]
    return np.array(
        [sum(filters[item.fold].get(name, 0) for name in ["", *item.features]) for item in judged]
    )


def report(name: str, holds: list[bool], scores: np.ndarray) -> None:
    precision, recall, _ = precision_recall_curve(holds, scores)
    figures = [f"{recall[precision >= level].max():.0%} at {level:.0%}" for level in (0.8, 0.85, 0.9, 0.95)]
    print(f"{name}: {sum(holds)} of {len(holds)} hold; recall by precision: {', '.join(figures)}")


def main() -> None:
    judged = judged_proposals()
    report("filter", [item.holds for item in judged], held_out_scores(judged))
    weights = fit_filter(judged)
    table = pl.DataFrame({"feature": list(weights), "weight": np.round(list(weights.values()), 3)})
    table.filter(pl.col("weight") != 0).write_parquet(LINK_FILTER)


if __name__ == "__main__":
    main()
