"""The user's corrections: a table beside the ontology, which every build and merge honours."""

from kgbuild.reviews.applying import apply_reviews, reviewed
from kgbuild.reviews.table import Review, add_review, default_path, read_reviews, remove_review

__all__ = [
    "Review",
    "add_review",
    "apply_reviews",
    "default_path",
    "read_reviews",
    "remove_review",
    "reviewed",
]
