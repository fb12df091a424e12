"""`kgbuild fetch`."""

import typer

from kgbuild.cli._common import shown_progress, tell

app = typer.Typer()


@app.command()
def fetch() -> None:
    """Download the models ahead, and print their folder. Everything then works without a network."""
    from kgbuild.assets import cache_folder
    from kgbuild.execution import fetch_models

    with shown_progress() as progress:
        fetch_models(progress)
    tell("The models are ready. For a closed network, copy this folder there and name it in KGBUILD_CACHE:")
    print(cache_folder())
