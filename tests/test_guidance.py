import pytest

from kgbuild import KgbuildError
from kgbuild.guidance import read_classes, read_terms
from kgbuild.summary import in_words


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "dog\n\nC++\n1,2-diol\ndog\n"),
        ("t.txt", 'Terms:\n1. dog\n---\n* (C++)\n…\n• "1,2-diol"\n'),
        ("t.txt", 'term,definition\ndog,a pet\nC++,a language\n"1,2-diol",an alcohol\n'),
        ("t.csv", "Term;Definition\ndog;a pet\nC++;a language\n1,2-diol;an alcohol\n"),
    ],
)
def test_terms_as_people_type_them(tmp_path, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert read_terms(tmp_path / name) == ["dog", "C++", "1,2-diol"]


def test_terms_and_classes_from_python():
    assert read_terms(iter(["oak", " elm "])) == ["oak", "elm"]
    assert read_classes({"1": ("oak", "-"), "2": []}) == {"1": ["oak"]}
    with pytest.raises(KgbuildError, match="as a list"):
        read_classes({"1": "owl, heron"})


def test_counts_agree_with_their_nouns():
    numbers = {"classes": 1, "is-a edges from WordNet": 1, "matches": 1, "facts": 1200, "individuals": 0}
    assert in_words(numbers) == "1 class, 1 is-a edge from WordNet, 1 match, 1,200 facts"
