import re

from hypothesis import given
from hypothesis import strategies as st

from kgbuild.graph.names import name_entities
from kgbuild.knowledge import Entity


def named(*labels):
    return list(map(name_entities({label: Entity(label, label == "Turkey") for label in labels}).get, labels))


def test_names_are_readable_and_do_not_collide():
    assert named("C", "C++", "C#") == ["C", "CPlusPlus", "CSharp"]
    assert named("Turkey", "turkey") == ["Turkey_name", "Turkey"]
    assert named("α-helix", "crème brûlée", "orange (edible fruit)") == [
        "AlphaHelix",
        "CremeBrulee",
        "Orange_edibleFruit",
    ]


@given(
    st.lists(st.text("aAbB -+#()_é中", min_size=1, max_size=6), unique=True),
    st.sets(st.sampled_from(["A", "B"])),
)
def test_any_labels_get_distinct_plain_names_in_any_order(labels, taken):
    entities = {label: Entity(label, len(label) % 2 == 0) for label in labels}
    names = name_entities(entities, taken)
    assert len({*names.values()} - taken) == len(labels)
    assert all(re.fullmatch(r"\w+", name, re.ASCII) for name in names.values())
    assert name_entities(dict(reversed(entities.items())), taken) == names
