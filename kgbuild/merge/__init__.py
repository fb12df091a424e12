"""Merging a learned ontology into an existing one, without harming it."""

from kgbuild.merge.extension import extension_guidance
from kgbuild.merge.matching import Match
from kgbuild.merge.merging import Merge, extend, merge
from kgbuild.merge.proposals import Proposal

__all__ = ["Match", "Merge", "Proposal", "extend", "extension_guidance", "merge"]
