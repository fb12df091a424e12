"""The nine built-in relations, and their names in SemEval-2010 Task 8."""

import re
from typing import NamedTuple

from kgbuild.knowledge import Relation
from kgbuild.minilm import MarkedText

OTHER = "Other"

BUILT_IN = {
    "Cause-Effect": Relation("causes", "causes", "causedBy", "caused by"),
    "Component-Whole": Relation("componentOf", "component of", "hasComponent", "has component"),
    "Content-Container": Relation("containedIn", "contained in", "contains", "contains"),
    "Entity-Destination": Relation("movesTo", "moves to", "destinationOf", "destination of"),
    "Entity-Origin": Relation("originatesFrom", "originates from", "originOf", "origin of"),
    "Instrument-Agency": Relation("uses", "uses", "usedBy", "used by"),
    "Member-Collection": Relation("memberOf", "member of", "hasMember", "has member"),
    "Message-Topic": Relation("isAbout", "is about", "topicOf", "topic of"),
    "Product-Producer": Relation("produces", "produces", "producedBy", "produced by"),
}
_SECOND_ROLE_IS_SUBJECT = ("Instrument-Agency", "Product-Producer")
_DIRECTED = re.compile(r"(.*?)\s*\(\s*e([12])\s*,\s*e[12]\s*\)", re.IGNORECASE)


class Label(NamedTuple):
    """A relation between two marked nominals. If `forward`, e1 has the relation's first role.

    >>> Label.parse("Cause-Effect(e2, e1)"), str(Label.parse("treats"))
    (Label(relation='Cause-Effect', forward=False), 'treats(e1,e2)')
    """

    relation: str
    forward: bool = True

    @classmethod
    def parse(cls, text: str) -> "Label":
        directed = _DIRECTED.fullmatch(text.strip())
        relation = directed[1] if directed else text.strip()
        if relation.lower() in ("other", "none", "no_relation", "no relation"):
            return cls(OTHER)
        return cls(relation, not directed or directed[2] == "1")

    def reversed(self) -> "Label":
        return Label(self.relation, self.relation == OTHER or not self.forward)

    def __str__(self) -> str:
        return OTHER if self.relation == OTHER else self.relation + ("(e1,e2)" if self.forward else "(e2,e1)")


LABELS = (Label(OTHER), *(Label(name, forward) for name in BUILT_IN for forward in (True, False)))
"""The classes of the shipped encoders, in the order of their outputs."""

_TASK_NAMES = {relation.name: name for name, relation in BUILT_IN.items()}


def in_text_order(label: Label, marked: MarkedText) -> Label:
    """Convert between a label about e1 and e2, and one about the left and the right span. Its own inverse."""
    return label if marked.first < marked.second else label.reversed()


def label_of(relation: str, subject_first: bool) -> Label:
    """The label of a sentence that states a built-in property, such as "produces"."""
    name = _TASK_NAMES[relation]
    return Label(name, subject_first != (name in _SECOND_ROLE_IS_SUBJECT))
