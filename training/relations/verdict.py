"""Fit the weights that join the filter and the link encoder, on labels that neither had seen.

    python -m training.relations.verdict SCRATCH

SCRATCH is the folder that `link_encoder` was given.
"""

import json
import sys
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from kgbuild.relations.labels import LABELS
from kgbuild.relations.resources import LINK_VERDICT
from kgbuild.relations.stage import MIN_FILTER_SCORE
from kgbuild.relations.verdict import link_scores, signals
from training.relations.labelled import HELD_OUT_FOLD, judged_proposals
from training.relations.link_filter import held_out_scores, report


def main(scratch: Path) -> None:
    judged = judged_proposals()
    pairs = [
        pair for pair in zip(judged, held_out_scores(judged), strict=True) if pair[0].fold == HELD_OUT_FOLD
    ]
    scores = link_scores([item.window for item, _ in pairs], scratch / "held-out-link-encoder.npz")
    labels, holds = (
        [LABELS.index(item.label) for item, _ in pairs],
        np.array([item.holds for item, _ in pairs]),
    )
    table = signals(np.array([score for _, score in pairs]), scores, labels)
    passed = table[:, 1] >= MIN_FILTER_SCORE
    model = LogisticRegression(fit_intercept=False).fit(table[passed], holds[passed])
    LINK_VERDICT.write_text(
        json.dumps({"weights": model.coef_[0].round(3).tolist()}) + "\n", encoding="utf-8"
    )
    joined = np.where(passed, model.decision_function(table), -99)
    for name, own in (("filter", table[:, 1]), ("encoder", table[:, 2] + table[:, 3]), ("both", joined)):
        report(name, holds.tolist(), own)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
