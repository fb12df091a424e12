"""kgbuild wordnet"""

from pathlib import Path
from typing import Annotated

import typer

from kgbuild.cli._common import shown_progress, tell

app = typer.Typer()


@app.command()
def wordnet(
    source: Annotated[Path, typer.Argument(help="A wordnet in Princeton's format: data.noun and so on.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder for the index.")],
    ili: Annotated[Path | None, typer.Option(help="Interlingual ids: lines of id, tab, 00001740-a.")] = None,
) -> None:
    """Compile a wordnet into an index, to use in place of the shipped WordNet 3.0."""
    from kgbuild.wordnet.compiler import compile_index

    with shown_progress() as progress:
        progress.stage("Compiling, which takes a few minutes")
        synsets = compile_index(source, output, ili=ili)
    tell(f"Wrote {synsets:,} synsets. To use them, set KGBUILD_WORDNET={output}")
