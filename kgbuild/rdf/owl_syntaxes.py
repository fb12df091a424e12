"""OBO and the OWL syntaxes that are not RDF, through Horned-OWL."""

import re

import pyhornedowl
from pyoxigraph import Literal, NamedNode, Quad

from kgbuild.rdf.iris import OBO, OBO_IN_OWL, OWL, RDF

_PLACE = re.compile(r"line_col: \w+\(\((\d+), (\d+)\)")
_BYTE = re.compile(r"Byte\w+\((\d+)")
_HEADER_TAG = re.compile(r"^(data-version|date|saved-by|auto-generated-by): *(.*\S)", re.MULTILINE)
_HEADER_VALUE = re.compile(r'^property_value: *(\S+) +(?:"(.*)"|(\S+))', re.MULTILINE)
_ID_SPACE = re.compile(r"^idspace: *(\S+) +(\S+)", re.MULTILINE)
_OBO_PREFIXES = {"obo": OBO.iri, "oboInOwl": OBO_IN_OWL.iri}


def as_rdf_xml(text: str, syntax: str) -> tuple[str, dict[str, str]]:
    """The ontology as RDF/XML, and its prefixes. `syntax` is Horned-OWL's name for it. Raises SyntaxError."""
    try:
        ontology = pyhornedowl.open_ontology_from_string(text, syntax)  # type: ignore[arg-type]
        prefixes = _OBO_PREFIXES if syntax == "obo" else dict(iter(ontology.prefix_mapping))
        return ontology.save_to_string("rdf"), prefixes
    except ValueError as error:
        if place := _PLACE.search(str(error)):
            raise SyntaxError(f"unexpected text at column {place[2]}", ("", int(place[1]), 0, "")) from error
        byte = _BYTE.search(str(error))
        line = text.encode().count(b"\n", 0, int(byte[1])) + 1 if byte else 1
        raise SyntaxError(str(error).removeprefix("Failed to open ontology: "), ("", line, 0, "")) from error


def obo_header(text: str, quads: list[Quad]) -> list[Quad]:
    """The header clauses that Horned-OWL passes over: version, date, title, licence and so on."""
    kind = NamedNode(RDF.type), NamedNode(OWL.Ontology)
    ontology = next((quad.subject for quad in quads if (quad.predicate, quad.object) == kind), None)
    if ontology is None:
        return []
    header = re.split(r"^\[", text, maxsplit=1, flags=re.MULTILINE)[0]
    spaces = dict(_ID_SPACE.findall(header))

    def expanded(name: str) -> NamedNode:
        prefix, _, local = name.partition(":")
        return NamedNode(name if "://" in name else spaces.get(prefix, f"{OBO.iri}{prefix}_") + local)

    pairs: list[tuple[NamedNode, NamedNode | Literal]] = [
        (NamedNode(OWL.versionInfo if tag == "data-version" else OBO_IN_OWL.iri + tag), Literal(value))
        for tag, value in _HEADER_TAG.findall(header)
    ]
    try:
        for name, words, other in _HEADER_VALUE.findall(header):
            pairs.append((expanded(name), expanded(other) if other else Literal(words.replace('\\"', '"'))))
    except ValueError as error:
        raise SyntaxError(f"a property_value of the header has no valid id: {error}") from error
    annotation = NamedNode(RDF.type), NamedNode(OWL.AnnotationProperty)
    declarations = [Quad(name, *annotation) for name, _ in pairs if name.value != OWL.versionInfo]
    known = set(quads)
    return [q for q in dict.fromkeys([*(Quad(ontology, *p) for p in pairs), *declarations]) if q not in known]
