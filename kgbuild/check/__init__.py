"""Looking for faults in any ontology, and for the differences between two."""

from kgbuild.check.changes import Change, diff
from kgbuild.check.faults import Fault, check

__all__ = ["Change", "Fault", "check", "diff"]
