"""Phase III of Pantel and Ravichandran: a class's signature, and the names that it holds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from kgbuild.classes.committees import Cluster
from kgbuild.classes.vectors import NAMED_BY, Vectors

NAMING_PATTERNS = ("apposition", "is a", "such as", "like")
"""The paper's four relations: apposition, nominal subject, "such as" and "like"."""

Ranking = list[tuple[str, float]]
"""Names with their scores, best first."""


def signature_names(clusters: Sequence[Cluster], vectors: Vectors) -> list[Ranking]:
    """For each class, the ids of the terms that name its committee, by their average mutual information."""
    columns = [column for column, context in enumerate(vectors.contexts) if context.startswith(NAMED_BY)]
    names = [vectors.contexts[column].removeprefix(NAMED_BY) for column in columns]
    naming, rankings = vectors.pmi[:, columns], []
    for cluster in clusters:
        signature: dict[str, float] = defaultdict(float)
        for row in map(vectors.row.__getitem__, cluster.committee):
            own = slice(naming.indptr[row], naming.indptr[row + 1])
            for column, value in zip(naming.indices[own].tolist(), naming.data[own].tolist(), strict=True):
                signature[names[column]] += value / len(cluster.committee)
        rankings.append(ranked(signature))
    return rankings


def ranked(scores: Mapping[str, float]) -> Ranking:
    return sorted(scores.items(), key=lambda item: (-item[1], item[0]))
