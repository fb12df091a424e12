"""The model-labelled samples under labels/, and the candidates that they are matched with."""

from pathlib import Path

import polars as pl

FOLDER = Path(__file__).with_name("labels")


def read_labels(name: str) -> pl.DataFrame:
    return pl.read_csv(FOLDER / f"{name}.tsv", separator="\t", comment_prefix="#", quote_char=None)
