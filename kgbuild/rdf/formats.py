"""Reading an ontology file, whatever its syntax. The content tells the syntax, since `.owl` can be any."""

import io
import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import pyoxigraph
from pyoxigraph import BlankNode, Quad, RdfFormat

from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath

BASE = "https://example.org/"
"""Relative IRIs resolve against this, so that no local path gets into an output."""

STATED = "-as-stated-in-the-file"
"""Ends the datatype of a literal written as xsd:string, until it is written again.

RDF 1.1, and so the parser, drops that datatype. To rdflib and to older tools that would be another triple.
"""

RDF_SYNTAXES = {
    "Turtle": RdfFormat.TURTLE,
    "N-Triples": RdfFormat.N_TRIPLES,
    "N-Quads": RdfFormat.N_QUADS,
    "TriG": RdfFormat.TRIG,
    "RDF/XML": RdfFormat.RDF_XML,
    "JSON-LD": RdfFormat.JSON_LD,
}
OWL_SYNTAXES = {"OWL functional syntax": "ofn", "OWL/XML": "owx", "Manchester syntax": "omn", "OBO": "obo"}

_COMMENTS = re.compile(r"(?:\s+|[#!].*)*+")
_TERM = r'(?:<[^<>\s]*>|_:\S+|"(?:[^"\\\n]|\\.)*+"(?:@[\w-]+|\^\^<[^<>\s]*>)?)[ \t]*'
_OPENINGS = {
    "OWL/XML": r"(?s:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\])?\s*>|\s)*+<(?:\w+:)?Ontology\s(?![^>]*:about)",
    "RDF/XML": r"<[?!]|<[\w:.-]+\s",
    "JSON-LD": r'\{\s*["}]|\[\s*(?:\{|\]\s*$)',
    "OWL functional syntax": r"(?:Prefix|Ontology)\s*\(",
    "Manchester syntax": r"(?:Prefix|Ontology):\s",
    "OBO": r"\[(?:Term|Typedef|Instance)\]|(?:format-version|data-version|ontology|default-namespace):",
    "N-Quads": rf"(?:{_TERM}){{4}}\.",
}
_BY_SUFFIX = {".nt": "N-Triples", ".nq": "N-Quads", ".trig": "TriG", ".obo": "OBO"}
_STRING_TYPE = re.compile(
    r'(?:\^\^xsd:|(?:\^\^<|datatype=")http://www.w3.org/2001/XMLSchema#)string(?![\w-])'
)
_XML_ENCODING = re.compile(r"""\A\s*(<\?xml[^>]*?encoding\s*=\s*["'])(?!(?i:utf-8))([\w-]+)""")


@dataclass
class RdfFile:
    """A file's text, and its quads in the order of the text, with blank nodes numbered in that order."""

    text: str
    syntax: str
    quads: list[Quad]
    prefixes: dict[str, str]
    path: Path | None = None


def read_as_turtle(path: StrPath) -> str:
    """The ontology as Turtle. A Turtle file is given as it is, and its syntax is checked when it is used."""
    from kgbuild.rdf.serialize import serialize

    text = read_source(path)
    if syntax_of(text, path) in ("Turtle", "N-Triples"):
        return text
    parsed = parse_rdf(text, syntax_of(text, path), path)
    return serialize(parsed.quads, "Turtle", parsed.prefixes)


def read_rdf(path: StrPath) -> RdfFile:
    """Parse a file. Raises KgbuildError with the file and line if it is malformed."""
    text = read_source(path)
    return parse_rdf(text, syntax_of(text, path), path)


def read_source(path: StrPath) -> str:
    """A file's text with its line ends as they are. XML is declared as UTF-8, which is how it is written."""
    from kgbuild.tabular import decode

    try:
        data = Path(path).read_bytes()
    except OSError as error:
        raise KgbuildError(f"Cannot read {path}: {error.strerror}. Name an ontology file.") from error
    declared = _XML_ENCODING.match(data[:200].decode("latin-1"))
    try:
        text = data.decode(declared[2] if declared else "utf-8-sig")
    except (UnicodeDecodeError, LookupError) as error:
        text = decode(data)
        # A merge writes the text back, so a guess that garbles some of it would do lasting harm.
        if not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) and (
            "\ufffd" in text or not data.decode(errors="ignore").isascii()
        ):
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise KgbuildError(f"{path}, line {line}, is not UTF-8. Save the file as UTF-8.") from error
    return _XML_ENCODING.sub(r"\1UTF-8", text)


def syntax_of(text: str, path: StrPath) -> str:
    """
    >>> syntax_of("# Plants\\nPrefix(:=<https://example.org/>)", "plants.owl")
    'OWL functional syntax'
    """
    start = _COMMENTS.match(text).end()  # type: ignore[union-attr]
    found = (syntax for syntax, opening in _OPENINGS.items() if re.compile(opening).match(text, start))
    return next(found, _BY_SUFFIX.get(Path(path).suffix.lower(), "Turtle"))


def parse_rdf(text: str, syntax: str = "Turtle", path: StrPath | None = None) -> RdfFile:
    try:
        quads, prefixes = _parse_owl(text, syntax) if syntax in OWL_SYNTAXES else _parse(text, syntax)
    except SyntaxError as error:
        if "remote context" in error.msg:
            raise KgbuildError(
                f"{path} has its @context on the web, and kgbuild fetches nothing. Put the context in the file."
            ) from error
        line = error.lineno or _failing_line(text, syntax)
        cause = re.sub(r"^Parser error [^:]*: ", "", " ".join(error.msg.split()))[:200].rstrip(".")
        raise KgbuildError(
            f"{path or 'The ontology'}, line {line}, is not valid {syntax}: {cause}. Correct it there."
        ) from error
    return RdfFile(text, syntax, list(numbered(quads)), prefixes, None if path is None else Path(path))


def numbered(quads: Iterable[Quad], prefix: str = "b") -> Iterator[Quad]:
    """The quads with blank nodes named by their order, where parsers name them at random."""
    names: dict[BlankNode, BlankNode] = {}

    def renamed(term: object) -> object:
        if type(term) is not BlankNode:
            return term
        if term not in names:
            names[term] = BlankNode(f"{prefix}{len(names)}")
        return names[term]

    for quad in quads:
        terms = tuple(quad)
        yield Quad(*map(renamed, terms)) if BlankNode in map(type, terms) else quad  # type: ignore[arg-type]


def _parse(text: str, syntax: str) -> tuple[list[Quad], dict[str, str]]:
    text, declared = _plain_xml(text) if syntax == "RDF/XML" else (text, {})
    text = _STRING_TYPE.sub(rf"\g<0>{STATED}", text)
    parser = pyoxigraph.parse(text, RDF_SYNTAXES[syntax], base_iri=BASE)
    return list(parser), declared or parser.prefixes


def _plain_xml(text: str) -> tuple[str, dict[str, str]]:
    """The XML as a conforming parser reads it, and its prefixes.

    The RDF parser alone keeps line ends in attributes, and takes a file that is cut short for a whole one.
    """
    from lxml import etree

    try:
        root = etree.fromstring(text.encode(), etree.XMLParser(resolve_entities="internal", no_network=True))
    except etree.XMLSyntaxError as error:
        raise SyntaxError(error.msg.partition(", line ")[0], ("", error.lineno, 0, "")) from error
    return etree.tostring(root, encoding="unicode"), {prefix or "": iri for prefix, iri in root.nsmap.items()}


def _parse_owl(text: str, syntax: str) -> tuple[list[Quad], dict[str, str]]:
    from kgbuild.rdf.owl_syntaxes import as_rdf_xml, obo_header

    xml, prefixes = as_rdf_xml(_plain_xml(text)[0] if syntax == "OWL/XML" else text, OWL_SYNTAXES[syntax])
    quads = list(pyoxigraph.parse(xml, RdfFormat.RDF_XML, base_iri=BASE))
    return (quads + obo_header(text, quads) if syntax == "OBO" else quads), prefixes


class _LineFeeder(io.BytesIO):
    """Gives a parser one line at a time, so that the place where it stops is known."""

    def read(self, size: int | None = -1) -> bytes:
        return self.readline(size)


def _failing_line(text: str, syntax: str) -> int:
    if syntax not in RDF_SYNTAXES:
        return 1
    source = _LineFeeder(text.encode())
    try:
        list(pyoxigraph.parse(source, RDF_SYNTAXES[syntax], base_iri=BASE))
    except SyntaxError:
        return source.getvalue().count(b"\n", 0, source.tell() - 1) + 1
    return 1
