"""What was added, removed and moved between two ontologies, by label."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kgbuild.rdf.formats import RdfFile
from kgbuild.rdf.iris import KGB, OWL, RDF, RDFS, SKOS, is_named
from kgbuild.rdf.outline import LABELS, Outline

_ORDER = ("added", "removed", "moved", "renamed", "deprecated", "restored")
_HIERARCHY = (RDFS.subClassOf, SKOS.broader, SKOS.narrower)
_BOOKKEEPING = (KGB.frequency, KGB.checksum, KGB.mergedFrom, KGB.impliedParent, OWL.deprecated)
_DESCRIPTIVE = (RDF.type, SKOS.closeMatch, SKOS.broadMatch)


class Change(NamedTuple):
    """`what` is an entity's kind, or "statement". For an entity, `before` and `after` are parents or labels."""

    change: str
    what: str
    term: str
    before: str
    after: str


def diff(old_file: RdfFile, new_file: RdfFile) -> list[Change]:
    """An entity is the same if it has the same IRI, or else the same label. Confidences are not compared."""
    old, new = Outline(old_file.quads), Outline(new_file.quads)
    successors = _successors(old, new)
    changes = []
    for node in old.kinds.keys() - successors.keys():
        changes.append(Change("removed", old.kinds[node], old.label(node), _parents(old, node), ""))
    for node in new.kinds.keys() - successors.values():
        changes.append(Change("added", new.kinds[node], new.label(node), "", _parents(new, node)))
    for before, after in successors.items():
        changes += _entity_changes(old, before, new, after, successors)
    were = _statements(old, successors, set(successors))
    are = _statements(new, {}, set(successors.values()))
    changes += [Change("removed", "statement", *were[key], "") for key in were.keys() - are.keys()]
    changes += [
        Change("added", "statement", are[key][0], "", are[key][1]) for key in are.keys() - were.keys()
    ]
    return sorted(
        changes, key=lambda change: (change.what == "statement", _ORDER.index(change.change), change)
    )


def _successors(old: Outline, new: Outline) -> dict[str, str]:
    """For each old entity that survives, its IRI in the new ontology."""
    successors = {node: node for node in old.kinds if node in new.kinds}
    by_label = defaultdict(list)
    for node in sorted(new.kinds.keys() - old.kinds.keys(), reverse=True):
        by_label[new.label(node)].append(node)
    for node in sorted(old.kinds.keys() - new.kinds.keys()):
        if namesakes := by_label[old.label(node)]:
            successors[node] = namesakes.pop()
    return successors


def _entity_changes(
    old: Outline, before: str, new: Outline, after: str, successors: dict[str, str]
) -> Iterator[Change]:
    kind, label = new.kinds[after], new.label(after)
    if old.label(before) != label:
        yield Change("renamed", kind, label, old.label(before), label)
    places = _parents(old, before), _parents(new, after)
    if (before in old.deprecated) != (after in new.deprecated):
        yield Change("deprecated" if after in new.deprecated else "restored", kind, label, *places)
    elif {successors.get(parent) for parent in old.parents[before]} != set(new.parents[after]):
        yield Change("moved", kind, label, *places)


def _parents(outline: Outline, node: str) -> str:
    return "; ".join(sorted(map(outline.label, outline.parents[node])))


def _statements(
    outline: Outline, renamed: dict[str, str], surviving: set[str]
) -> dict[tuple, tuple[str, str]]:
    """Each entity's other statements: by IRIs, its label and the statement in words.

    The annotations of an entity that comes or goes are not listed one by one.
    """

    def iri(node: str) -> str:
        return renamed.get(node, node)

    found = {}
    for node in outline.kinds:
        for predicate, values in outline.nodes.get(node, {}).items():
            for value in values if predicate not in _BOOKKEEPING else ():
                is_place = is_named(value) and (predicate in _HIERARCHY or value in outline.parents[node])
                is_label = predicate in LABELS and getattr(value, "value", "") == outline.label(node)
                describes = predicate in _DESCRIPTIVE or not isinstance(value, str)
                if not (is_label or (is_place and predicate in (*_HIERARCHY, RDF.type))) and (
                    node in surviving or not describes
                ):
                    words = f"{outline.label(predicate)}: {outline.describe(value, outline.label)}"
                    found[iri(node), iri(predicate), outline.describe(value, iri)] = (
                        outline.label(node),
                        words,
                    )
    return found
