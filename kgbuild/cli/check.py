"""kgbuild check and kgbuild diff"""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import kgbuild
from kgbuild.cli._common import FormatOption, OntologyFile, print_rows, tell
from kgbuild.rows import Format

app = typer.Typer()


@app.command()
def check(
    ontology: OntologyFile,
    hermit: Annotated[bool, typer.Option("--hermit", help="Also run HermiT, which needs Java.")] = False,
    style: FormatOption = Format.TABLE,
) -> None:
    """Find cycles, disjointness clashes, undeclared terms and label faults in any ontology.

    kgbuild check plants.ttl
    """
    from kgbuild.check import Fault

    faults = kgbuild.load(ontology).check(hermit=hermit)
    if faults or style != Format.TABLE:
        print_rows(Fault._fields, faults, style)
    tell(_tally(fault.fault for fault in faults) or "No faults found.")
    if faults:
        raise typer.Exit(1)


@app.command()
def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier ontology.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later one.")],
    style: FormatOption = Format.TABLE,
) -> None:
    """Show what was added, removed and moved, by label.

    kgbuild diff plants.ttl merged.ttl
    """
    from kgbuild.check import Change

    changes = kgbuild.load(old).diff(new)
    if changes or style != Format.TABLE:
        print_rows(Change._fields, changes, style)
    tell(_tally(f"{change.change} {change.what}" for change in changes) or "No differences.")


def _tally(kinds: Iterable[str]) -> str:
    return "; ".join(f"{kind}: {number:,}" for kind, number in Counter(kinds).items())
