"""What naming classes adds to an ontology: the discovered classes' records, and parents for given ones."""

from collections.abc import Sequence

from kgbuild.classes.committees import Cluster
from kgbuild.classes.labeller import name_classes
from kgbuild.classes.signatures import Ranking
from kgbuild.knowledge import Grounds, IsA, SemanticClass, rounded
from kgbuild.survey import Survey

# Many clusters of a small corpus share a topic and no kind. One is kept if its best name has this score.
NAMEABLE = 0.45
_MAX_RECORDED_MEMBERS = 50


def semantic_classes(survey: Survey, edges: Sequence[IsA], method: str) -> list[SemanticClass]:
    """The given classes, and the discovered ones that have a good name."""
    clusters = [*survey.given_classes.values(), *survey.clusters]
    found = []
    for number, (cluster, names) in enumerate(
        zip(clusters, name_classes(clusters, survey, edges, method), strict=True)
    ):
        given = number < len(survey.given_classes)
        if given or (names and (method != "combined" or names[0][1] >= NAMEABLE)):
            members = [
                (survey.lexicon.terms[term].label, strength) for term, strength in cluster.members.items()
            ]
            found.append(
                SemanticClass(_record(members if given else members[:_MAX_RECORDED_MEMBERS]), _record(names))
            )
    return found


def given_class_edges(survey: Survey, edges: Sequence[IsA], method: str) -> list[IsA]:
    """Each member of a given class under the class's best name.

    The user vouches that the members belong together, so an edge is as sure as the name is. The estimate for
    that rises with the name's combined score, from an even chance when nothing else supports it.
    """
    clusters: list[Cluster] = list(survey.given_classes.values())
    best, combined = (name_classes(clusters, survey, edges, own) for own in (method, "combined"))
    found = []
    for cluster, names, scores in zip(clusters, best, combined, strict=True):
        for name, _ in names[:1]:
            confidence = rounded(0.5 + 0.75 * dict(scores).get(name, 0))
            grounds = Grounds(min(confidence, 0.95), ("class-label",), len(cluster.members))
            parent = survey.lexicon.add(name, given=False)
            if not survey.lexicon.terms[parent].is_name:
                found += [IsA(member, parent, grounds) for member in cluster.members if member != parent]
    return found


def _record(ranking: Ranking) -> tuple[tuple[str, float], ...]:
    return tuple((text, round(score, 2)) for text, score in ranking)
