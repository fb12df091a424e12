"""Benchmarks of merging. docs/merging.md has their figures."""

from benchmarks.builds import CORPORA

SHARED = CORPORA.parents[1]
ONTOLOGIES = SHARED / "data" / "ontologies"
CELLS = ONTOLOGIES / "general_cell_types_upper_slim.owl"
