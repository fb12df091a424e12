import pytest

from kgbuild import KgbuildError
from kgbuild.reviews import Review, add_review, default_path, read_reviews, remove_review

REVIEWS = [
    Review("reject", "crème brûlée", "is a", "slug, grey"),
    Review("rename", "=cmd()", object='-5" nail'),
]


@pytest.fixture
def path(tmp_path):
    return default_path(tmp_path / "out.v2.ttl")


def test_round_trip_and_undo(path):
    assert path.name == "out.v2.reviews.tsv" and read_reviews(path) == []
    for review in [*REVIEWS, REVIEWS[0]]:
        add_review(path, review)
    remove_review(path, REVIEWS[0])
    assert read_reviews(path) == REVIEWS
    assert "\t'=cmd()\t" in path.read_text(encoding="utf-8")
    with pytest.raises(KgbuildError, match="does not hold"):
        remove_review(path, Review("remove", "slug"))


@pytest.mark.parametrize(("encoding", "separator"), [("utf-16", "\t"), ("cp1252", ";"), ("utf-8-sig", ",")])
def test_a_spreadsheets_file_is_read_and_loses_nothing(path, encoding, separator):
    rows = [
        ["My reviews"],
        [],
        ["Checked by", "Subject", "ACTION", "Object"],
        ["me", "crème", "Accept ", "food"],
        [],
    ]
    path.write_bytes("".join(separator.join(row) + "\r\n" for row in rows).encode(encoding))
    add_review(path, REVIEWS[0])
    add_review(path, REVIEWS[1])
    remove_review(path, REVIEWS[0])
    assert read_reviews(path) == [Review("accept", "crème", object="food"), REVIEWS[1]]
    assert all(kept in path.read_text(encoding="utf-8") for kept in ("My reviews", "Checked by", "me\tcrème"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("action\tsubject\tobject\tformat\naccept\ta\tb\tv2\n", "format v2"),
        ("action\tsubject\tobject\nacept\ta\tb\n", "'acept' for 'a' is unknown"),
        ("action\tsubject\tobject\nrename\ta\t\n", "has no object"),
        ("shopping list\n", "no header"),
    ],
)
def test_a_faulty_file_is_refused_and_never_written_over(path, text, cause):
    path.write_text(text)
    with pytest.raises(KgbuildError, match=cause):
        add_review(path, REVIEWS[0])
    assert path.read_text() == text
