"""Statements that carry an `owl:Axiom` node, and retracting them whole."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyoxigraph import Literal, Quad, Triple

from kgbuild.rdf.iris import KGB, OWL, is_named
from kgbuild.rdf.outline import Node, Outline

Key = tuple[str, str, str]


class Annotated(NamedTuple):
    """`key` is the statement, whatever its blank nodes are called. `values` are its objects in the triples."""

    axiom: str
    key: Key
    values: list[Node]


class Selection(NamedTuple):
    """A part of a graph: single triples, and all triples of some subjects."""

    triples: set[tuple[str, str, Node]]
    subjects: set[str]

    def holds(self, quad: Quad) -> bool:
        subject, predicate, value, _ = quad
        if subject.value in self.subjects:
            return True
        node = value if type(value) in (Literal, Triple) else value.value
        return (subject.value, predicate.value, node) in self.triples


def annotated(outline: Outline, mark: str) -> Iterator[Annotated]:
    """The statements whose `owl:Axiom` node has the property `mark`."""
    for axiom in dict.fromkeys(outline.typed.get(OWL.Axiom, ())):
        parts = (OWL.annotatedSource, OWL.annotatedProperty, OWL.annotatedTarget, mark)
        subject, predicate, target, marked = (outline.one(axiom, part) for part in parts)
        if None not in (subject, predicate, target, marked):
            text, values = outline.describe(target), [target]
            if not is_named(target):  # The triple has its own copy of the expression.
                values += [v for v in outline.all(subject, predicate) if outline.describe(v) == text]  # type: ignore[arg-type]
            yield Annotated(axiom, (subject, predicate, text), values)  # type: ignore[arg-type]


def whole(outline: Outline, statements: Iterable[Annotated]) -> Selection:
    """All triples of these statements: their own, their expressions', and their `owl:Axiom` nodes'.

    An evidence sentence is included unless another statement cites it.
    """
    selection = Selection(set(), set())
    for axiom, (subject, predicate, _), values in statements:
        selection.subjects.update([axiom, *outline.all(axiom, KGB.evidence)])
        for value in values:
            selection.triples.add((subject, predicate, value))
            selection.subjects.update(outline.blank_nodes_under(value))
    cited = [sentence for axiom, sentence in outline.pairs(KGB.evidence) if axiom not in selection.subjects]
    selection.subjects.difference_update(cited)
    return selection
