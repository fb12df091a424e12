"""kgbuild export"""

from pathlib import Path
from typing import Annotated

import typer

import kgbuild
from kgbuild.cli._common import OntologyFile, tell

app = typer.Typer()


@app.command()
def export(
    ontology: OntologyFile,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Its name gives the format.")
    ],
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="Instead: owl, el, skos, shacl, graphml, neo4j, robot, html or svg."
        ),
    ] = None,
    min_confidence: Annotated[float, typer.Option(metavar="P", help="Leave out what is less likely.")] = 0,
    evidence: Annotated[bool, typer.Option(help="Include quotes and file names from the corpus.")] = True,
    root: Annotated[
        str | None, typer.Option(metavar="TERM", help="The term whose kinds an .svg shows.")
    ] = None,
) -> None:
    """Write an ontology for another tool.

    RDF: .ttl, .owl, .rdf, .nt, .nq, .jsonld, also as .el.owl (OWL EL), .skos.ttl or .shacl.ttl.

    Others: .graphml, .csv (Neo4j), .robot.tsv (ROBOT template), .html (report), .svg (picture).

    kgbuild export out.ttl -o public.owl --min-confidence 0.9 --no-evidence
    """
    written = kgbuild.load(ontology).export(
        output, format=format, min_confidence=min_confidence, evidence=evidence, root=root
    )
    tell(f"Wrote {' and '.join(map(str, written))}.")
