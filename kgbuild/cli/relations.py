"""kgbuild relations train, predict and score"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgbuild.cli._common import FormatOption, print_rows, shown_progress, tell
from kgbuild.rows import Format

if TYPE_CHECKING:
    from kgbuild.relations.scoring import Score

app = typer.Typer()
commands = typer.Typer(no_args_is_help=True, help="Classify marked sentences, or learn your own relations.")
app.add_typer(commands, name="relations")

Sentences = Annotated[
    Path, typer.Argument(metavar="FILE", help="A table with a column of marked sentences, or a SemEval file.")
]


@commands.command()
def train(
    file: Sentences,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="MODEL", help="The model file to write.")],
    style: FormatOption = Format.TABLE,
) -> None:
    """Learn relations from marked sentences, and print their cross-validated scores.

    The table has the columns sentence and relation: <e1>Aspirin</e1> relieves <e2>pain</e2>., treats
    """
    from kgbuild import relations

    with shown_progress() as progress:
        progress.stage("Training")
        report = relations.train(file, output)
    _print_scores(report.scores, style)
    added = f", and {report.added:,} added pairs of no relation" if report.added else ""
    tell(f"Wrote {output}. The scores are cross-validated over {report.examples:,} examples{added}.")
    tell(f"Try next: kgbuild build FOLDER -o out.ttl --relations {output}")


@commands.command()
def predict(
    file: Sentences,
    model: Annotated[
        Path | None,
        typer.Option("--model", metavar="MODEL", help="From `train`. Default: the built-in nine."),
    ] = None,
    paper: Annotated[bool, typer.Option("--paper", help="Use only Rink and Harabagiu's method.")] = False,
) -> None:
    """Print each sentence's id and relation, as SemEval-2010 answers."""
    from kgbuild import relations

    examples = relations.read_examples(file)
    with shown_progress() as progress:
        progress.stage("Classifying")
        labels = relations.predict([example.marked for example in examples], model, encoder=not paper)
    for example, label in zip(examples, labels, strict=True):
        print(example.id, label, sep="\t")


@commands.command()
def score(
    answers: Annotated[Path, typer.Argument(help="What `predict` printed.")],
    key: Annotated[Path, typer.Argument(help="The right labels, as answers or as labelled sentences.")],
    style: FormatOption = Format.TABLE,
) -> None:
    """Print SemEval-2010's official scores: a wrong direction is wrong, and Other is left out of the mean."""
    from kgbuild import relations

    _print_scores(relations.score(answers, key), style)


def _print_scores(scores: Iterable["Score"], style: Format) -> None:
    rows = [
        (s.relation, round(s.precision, 2), round(s.recall, 2), round(s.f1, 2), s.examples) for s in scores
    ]
    print_rows(["relation", "precision", "recall", "f1", "examples"], rows, style)
