"""What the user already knows: a glossary, classes to name, or an ontology's own vocabulary."""

from collections import defaultdict
from dataclasses import dataclass, field

from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath
from kgbuild.reviews import Review, read_reviews
from kgbuild.settings import Settings
from kgbuild.tabular import read_lines, read_table


@dataclass
class Guidance:
    """All in the user's own spelling.

    `terms` are arranged into a taxonomy, and nothing else is. `classes` map any name to members, for kgbuild
    to label. `known` terms count as set terms however seldom the corpus has them. `families` map a known
    parent to its known children, and terms that behave like those become candidates for it.
    """

    terms: list[str] = field(default_factory=list)
    classes: dict[str, list[str]] = field(default_factory=dict)
    known: list[str] = field(default_factory=list)
    families: dict[str, list[str]] = field(default_factory=dict)
    reviews: list[Review] = field(default_factory=list)


def read_guidance(settings: Settings) -> Guidance:
    """The files that `terms`, `classes` and `reviews` name."""
    guidance = Guidance()
    if settings.terms is not None:
        guidance.terms = list(dict.fromkeys(" ".join(line.split()) for line in read_lines(settings.terms)))
        if not guidance.terms:
            raise KgbuildError(f"{settings.terms} has no terms. Write one term on each line.")
    if settings.classes is not None:
        guidance.classes = read_classes(settings.classes)
    if settings.reviews is not None:
        guidance.reviews = read_reviews(settings.reviews)
    return guidance


def read_classes(path: StrPath) -> dict[str, list[str]]:
    classes = defaultdict(list)
    for row in read_table(path, ["class", "member"]):
        if row["member"] and not row["class"]:
            raise KgbuildError(f"In {path}, the member {row['member']!r} has no class. Fill in that cell.")
        if row["member"]:
            classes[row["class"]].append(" ".join(row["member"].split()))
    if not classes:
        raise KgbuildError(f"{path} has no members. Give a row with a class and a member for each.")
    return dict(classes)
