"""Writing the merged ontology: the user's own text as it is, and below a marker line what was added."""

import re
from collections import Counter
from itertools import count
from pathlib import Path

from pyoxigraph import BlankNode, Quad

from kgbuild.errors import KgbuildError
from kgbuild.files import StrPath
from kgbuild.merge.additions import BLANK_PREFIX
from kgbuild.merge.target import Target
from kgbuild.rdf.formats import OWL_SYNTAXES, RdfFile, numbered, parse_rdf
from kgbuild.rdf.iris import OWL, RDF, is_named
from kgbuild.rdf.outline import Outline
from kgbuild.rdf.serialize import serialize, syntax_for
from kgbuild.rdf.vocabulary import PREFIXES

_NOTE = "Added by kgbuild merge. The next merge lays out again all that is below this line."
_MARKERS = {"RDF/XML": f"<!-- {_NOTE} -->"}
_XML_ROOT = re.compile(r"<rdf:RDF\b[^>]*>\s*")
_XML_END = "</rdf:RDF>"


def output_syntax(existing: RdfFile, output: StrPath | None) -> str:
    """That of the existing file, if the output has the same kind of name."""
    if output is None:
        return "Turtle"
    same = existing.path is not None and existing.path.suffix.lower() == Path(output).suffix.lower()
    if same and existing.syntax in OWL_SYNTAXES:
        raise KgbuildError(
            f"kgbuild reads {existing.syntax} but writes RDF. Name the output {Path(output).stem}.ttl, "
            "or import the module that --additions writes."
        )
    return existing.syntax if same else syntax_for(output)


def merged_text(target: Target, added: list[Quad], syntax: str, namespace: str) -> str:
    file = target.file
    kept = target.kept(file.quads)
    if syntax == file.syntax and len(kept) + len(added) == len(file.quads):
        stale = [quad for quad in file.quads if quad in target.earlier.stale]
        if _content(stale) == _content(added):
            return file.text
    if syntax == "JSON-LD":
        return serialize([*kept, *added], syntax, prefixes_for(file, namespace))
    own, rest = _own_text(target) if syntax == file.syntax else (None, [])
    if own is None:
        own, rest = serialize(kept, syntax, prefixes_for(file, namespace)), []
        file = RdfFile(own, syntax, [], prefixes_for(file, namespace))
    if not rest and not added:
        return own
    unused = next(prefix for n in count() if (prefix := f"{'x' * n}{BLANK_PREFIX}") not in own)
    section = [
        *numbered(rest, f"{unused}kept"),
        *(added if unused == BLANK_PREFIX else numbered(added, unused)),
    ]
    line_end = "\r\n" if "\r\n" in own[:1000] and syntax != "RDF/XML" else "\n"
    if syntax != "RDF/XML":
        body = serialize(section, syntax, prefixes_for(file, namespace))
        return own.rstrip("\r\n") + f"\n\n{_marker(syntax)}\n\n{body}".replace("\n", line_end)
    end = own.rindex(_XML_END)
    body = serialize(section, syntax, file.prefixes)
    body = body[_XML_ROOT.search(body).end() : body.rindex(_XML_END)]  # type: ignore[union-attr]
    return f"{own[:end].rstrip()}\n\n{_marker(syntax)}\n\t{body}{own[end:]}"


def prefixes_for(file: RdfFile, namespace: str) -> dict[str, str]:
    """The file's prefixes, and those of kgbuild's that it does not use for something else."""
    ours = {"learned": namespace, **PREFIXES}
    return {prefix: iri for prefix, iri in ours.items() if iri not in file.prefixes.values()} | file.prefixes


def _marker(syntax: str) -> str:
    return _MARKERS.get(syntax, f"# {_NOTE}")


def _own_text(target: Target) -> tuple[str | None, list[Quad]]:
    """The text above the marker, and the triples below it that stay.

    There is no such text if an editor has mixed an earlier merge's triples into it.
    """
    file = target.file
    text, marker, below = file.text.partition(_marker(file.syntax))
    if file.syntax == "RDF/XML":
        root = _XML_ROOT.search(text)
        if (
            not root
            or "xml:lang" in root[0]
            or file.prefixes.get("rdf") != RDF.iri
            or _XML_END not in file.text
        ):
            return None, []
        text += below[below.rfind(_XML_END) :] if marker else ""
    try:
        size = len(parse_rdf(text, file.syntax).quads) if marker else len(file.quads)
    except KgbuildError:
        return None, []
    above, rest = file.quads[:size], target.kept(file.quads[size:])
    is_clean = len(target.kept(above)) == size and _blank_nodes(rest).isdisjoint(_blank_nodes(above))
    return (text, rest) if is_clean else (None, [])


def _blank_nodes(quads: list[Quad]) -> set[BlankNode]:
    return {term for quad in quads for term in quad if isinstance(term, BlankNode)}


def _content(quads: list[Quad]) -> Counter[str]:
    """What added triples say, whatever their order and the names of their blank nodes."""
    outline = Outline(quads)
    named = (
        f"{node} {predicate} {outline.describe(value)}"
        for node in filter(is_named, outline.nodes)
        for predicate, values in outline.nodes[node].items()
        for value in values
    )
    return Counter([*named, *map(outline.describe, outline.typed[OWL.Axiom])])
