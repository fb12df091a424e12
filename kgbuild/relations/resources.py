"""The shipped models and tables, which `training/relations` makes."""

from kgbuild.assets import DATA

FOLDER = DATA / "relations"
SENTENCE_ENCODER = FOLDER / "sentence-encoder.npz"
SENTENCE_MARGIN = 7
"""Words that the sentence encoder reads on either side of a pair: 44% of training sentences whole."""
LINK_FILTER = FOLDER / "link-filter.parquet"
