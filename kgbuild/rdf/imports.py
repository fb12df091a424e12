"""Finding imported ontologies among local files. Nothing is fetched."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree

from pyoxigraph import NamedNode

from kgbuild.errors import KgbuildError
from kgbuild.rdf.formats import BASE, RdfFile, numbered, read_rdf, read_source
from kgbuild.rdf.iris import OWL, RDF, fragment
from kgbuild.rdf.serialize import SUFFIXES

CATALOG = "catalog-v001.xml"
_ONTOLOGY_SUFFIXES = {*SUFFIXES, ".obo", ".ofn", ".owx", ".omn"}


def read_imports(root: RdfFile) -> tuple[list[RdfFile], list[str]]:
    """The files that an ontology imports, directly or not, and the IRIs for which there is none.

    An import is looked up in the Protégé catalog beside the ontology, then as a local path, and then among
    the files beside it: by the ontology IRI that they declare, or else by their name.
    """
    files, missing = [root], []
    settled = set()
    for file in files:
        settled |= _own_iris(file)
        for iri in _objects(file, OWL.imports):
            if _bare(iri) in settled:
                continue
            settled.add(_bare(iri))
            found = _find(iri, files)
            if found is None:
                missing.append(iri)
            elif all(found.path.resolve() != (f.path and f.path.resolve()) for f in files):  # type: ignore[union-attr]
                found.quads = list(numbered(found.quads, f"import{len(files)}b"))
                settled |= _own_iris(found)
                files.append(found)
    return files[1:], missing


def missing_import(iri: str) -> str:
    return (
        f"The import {iri} is not among the local files, so its terms and axioms were not considered. "
        f"Put it beside the ontology, or name it in {CATALOG}."
    )


def _find(iri: str, files: list[RdfFile]) -> RdfFile | None:
    folders = list(dict.fromkeys(file.path.parent for file in files if file.path))
    for path in (path for folder in folders for path in _named_paths(iri, folder)):
        if path.is_file():
            return read_rdf(path)
    read = {file.path for file in files}
    beside = [p for f in folders for p in sorted(f.iterdir()) if p.suffix.lower() in _ONTOLOGY_SUFFIXES]
    stem = Path(fragment(_bare(iri))).stem
    namesake = None
    for path in sorted((p for p in beside if p not in read), key=lambda path: path.stem != stem):
        with suppress(KgbuildError):  # A broken or foreign file that happens to lie there is no import.
            if path.stem == stem or _bare(iri) in read_source(path):
                file = read_rdf(path)
                if _bare(iri) in _own_iris(file):
                    return file
                # OBO files import each other by name, and some files declare no ontology IRI.
                if path.stem == stem and (file.syntax == "OBO" or not _own_iris(file)):
                    namesake = namesake or file
    return namesake


def _named_paths(iri: str, folder: Path) -> Iterator[Path]:
    catalog = folder / CATALOG
    try:
        entries = list(ElementTree.parse(catalog).iterfind(".//{*}uri")) if catalog.is_file() else []
    except (ElementTree.ParseError, OSError) as error:
        raise KgbuildError(f"{catalog} is not a valid catalog: {error}. Correct it, or remove it.") from error
    places = [entry.get("uri", "") for entry in entries if _bare(entry.get("name", "")) == _bare(iri)]
    for place in (*places, iri.removeprefix(BASE)):
        parts = urlsplit(place)
        if parts.scheme in ("", "file") and parts.netloc in ("", "localhost"):
            yield folder / (url2pathname(parts.path) if parts.scheme else unquote(parts.path))


def _own_iris(file: RdfFile) -> set[str]:
    kind, ontology = NamedNode(RDF.type), NamedNode(OWL.Ontology)
    declared = [q[0].value for q in file.quads if q.object == ontology and q.predicate == kind]
    return {_bare(iri) for iri in (*declared, *_objects(file, OWL.versionIRI)) if ":" in iri}


def _objects(file: RdfFile, predicate: str) -> list[str]:
    wanted = NamedNode(predicate)
    return [q.object.value for q in file.quads if q.predicate == wanted and isinstance(q.object, NamedNode)]


def _bare(iri: str) -> str:
    return iri.rstrip("#/")
