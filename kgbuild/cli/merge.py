"""kgbuild merge"""

from pathlib import Path
from typing import Annotated, Any

import typer

import kgbuild
from kgbuild.cli._common import tell

app = typer.Typer()


def _file(help: str) -> Any:
    return typer.Option(metavar="FILE", help=help)


@app.command()
def merge(
    learned: Annotated[Path, typer.Argument(metavar="LEARNED", help="What kgbuild build wrote.")],
    existing: Annotated[Path, typer.Argument(metavar="EXISTING", help="Your ontology, in any usual syntax.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="OUT", help="The merged ontology. It may be EXISTING.")
    ],
    additions: Annotated[Path | None, _file("Also write only the new axioms, as a module to import.")] = None,
    mappings: Annotated[Path | None, _file("The matches, as SSSOM/TSV. Correct it and merge again.")] = None,
    proposals: Annotated[
        Path | None, _file("Proposed and rejected statements, as .tsv or .csv. Write accept and merge again.")
    ] = None,
    with_evidence: Annotated[
        bool, typer.Option("--with-evidence", help="Include quotes and file names from the corpus.")
    ] = False,
    attached_only: Annotated[
        bool, typer.Option("--attached-only", help="Add only what belongs under your classes.")
    ] = False,
) -> None:
    """Merge a build into an existing ontology, without harming it.

    kgbuild merge garden.ttl plants.ttl -o plants.ttl --proposals proposals.tsv
    """
    result = kgbuild.load(learned).merge(
        existing,
        output,
        additions=additions,
        mappings=mappings,
        proposals=proposals,
        with_evidence=with_evidence,
        attached_only=attached_only,
    )
    for warning in result.warnings:
        tell(warning)
    tell(f"Wrote {output}: {result.summary()}.")
    if proposals is not None and result.counts["proposals"]:
        tell(f"To add a proposal, write accept in the decision column of {proposals}, and merge again.")
    elif proposals is None and result.proposals:
        tell("To see what was proposed or rejected and why, add --proposals proposals.tsv")
