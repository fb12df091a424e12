"""A ROBOT template: a row for each term, and one for each axiom with its confidence."""

from collections.abc import Iterator

from kgbuild.knowledge import Knowledge, Restriction
from kgbuild.rdf.iris import KGB, OBO, OBO_IN_OWL, property_labels
from kgbuild.rows import Format, format_rows

_CONFIDENCE = f">AT {KGB.confidence}^^xsd:decimal"
_COLUMNS = {
    "ID": "ID",
    "Label": "LABEL",
    "Type": "TYPE",
    "Definition": f"A {OBO.IAO_0000115}",
    "Synonyms": f"A {OBO_IN_OWL.hasExactSynonym} SPLIT=|",
    "Superclass": "SC %",
    "Superclass confidence": _CONFIDENCE,
    "Instance of": "TI %",
    "Instance of confidence": _CONFIDENCE,
}


def robot_template(knowledge: Knowledge, style: Format) -> str:
    """IRIs are written whole, so that ROBOT needs no `--prefix`."""
    rows = ([row.get(column, "") for column in _COLUMNS] for row in (_COLUMNS, *_rows(knowledge)))
    return format_rows(list(_COLUMNS), rows, style)


def _rows(knowledge: Knowledge) -> Iterator[dict]:
    labels = property_labels(knowledge.relations)
    yield {"ID": KGB.confidence, "Label": "confidence (kgb)", "Type": "owl:AnnotationProperty"}
    for name in sorted({rule.property for rule in knowledge.restrictions}):
        yield {"ID": KGB.iri + name, "Label": labels[name], "Type": "owl:ObjectProperty"}

    def term(name: str) -> dict:
        entity = knowledge.entities[name]
        kind = "owl:NamedIndividual" if entity.individual else "owl:Class"
        return {"ID": knowledge.iri(name), "Label": entity.label, "Type": kind}

    def expression(rule: Restriction) -> str:
        fillers = " or ".join(_quoted(knowledge.entities[filler].label) for filler in rule.fillers)
        return f"({_quoted(labels[rule.property])} {rule.kind} ({fillers}))"

    for name, entity in sorted(knowledge.entities.items()):
        if not entity.deprecated:
            synonyms = "|".join(label.replace("|", r"\|") for label in sorted(entity.alt_labels))
            yield term(name) | {"Definition": " ".join(entity.definition.split()), "Synonyms": synonyms}
    for child, parent, grounds, implied in sorted(knowledge.is_a):
        if not implied:
            column = "Instance of" if knowledge.entities[child].individual else "Superclass"
            above = _quoted(knowledge.entities[parent].label)
            yield term(child) | {column: above, f"{column} confidence": grounds.confidence}
    for rule in sorted(knowledge.restrictions):
        yield term(rule.subject) | {
            "Superclass": expression(rule),
            "Superclass confidence": rule.grounds.confidence,
        }


def _quoted(label: str) -> str:
    return "'" + label.replace("'", r"\'") + "'"
