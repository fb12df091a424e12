"""Fit the confidence of edges that WordNet alone gives, on model-labelled ones. Run it after `pairs`.

python -m training.taxonomy.wordnet_edges
"""

import json

from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from kgbuild.graph.vetting import MODEL, describe_edges
from kgbuild.hyponyms.scorer import read_pairs
from training.taxonomy.labelled import read_labels

if __name__ == "__main__":
    table = read_labels("wordnet-edges")
    rows, labels = table.select("child", "parent", "estimate").rows(), table["label"].to_numpy()
    features = describe_edges(rows, lambda items: read_pairs(items)[:, 0])
    model = LogisticRegression().fit(features, labels)
    MODEL.write_text(
        json.dumps({"weights": model.coef_[0].round(4).tolist(), "bias": model.intercept_[0].round(4)})
    )
    accepted = labels[cross_val_predict(model, features, labels, method="predict_proba")[:, 1] >= 0.8]
    print(f"{labels.mean():.1%} of {len(labels)} are right")
    print(f"Cross-validated, {accepted.mean():.1%} of the {len(accepted)} accepted ones are")
