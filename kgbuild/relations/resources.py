"""The shipped models and tables, which `training/relations` makes."""

from functools import cache

import polars as pl

from kgbuild.assets import DATA

FOLDER = DATA / "relations"
SENTENCE_ENCODER = FOLDER / "sentence-encoder.npz"
SENTENCE_MARGIN = 7
"""Words that the sentence encoder reads on either side of a pair: 44% of training sentences whole."""
LINK_MARGIN = 3
"""The same for the link encoder: enough to show whether the terms are whole."""
LINK_FILTER = FOLDER / "link-filter.parquet"
LINK_ENCODER = FOLDER / "link-encoder.npz"
LINK_VERDICT = FOLDER / "link-verdict.json"
ENCODERS = ((SENTENCE_ENCODER, SENTENCE_MARGIN), (LINK_ENCODER, LINK_MARGIN))
CLASSIFIER = FOLDER / "classifier.npz"
CUES = FOLDER / "cues.txt"
LEXICONS = FOLDER / "lexicons.parquet"
BACKGROUND = FOLDER / "background.parquet"


def look_up(*key: str) -> list[str]:
    """What the lexicons and the background corpora have under a key, such as ("levin", "cause")."""
    return _entries().get(" ".join(key), "").split()


@cache
def _entries() -> dict[str, str]:
    table = pl.read_parquet([LEXICONS, BACKGROUND])
    return dict(zip(table["key"].to_list(), table["values"].to_list(), strict=True))
