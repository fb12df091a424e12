"""The types of a relation's arguments (Katrenko and Adriaans 2008), as rules, restrictions and shapes."""

from kgbuild.argtypes.models import learn, predict
from kgbuild.argtypes.restrictions import add_restrictions
from kgbuild.argtypes.safety import enforce
from kgbuild.argtypes.shapes import shacl

__all__ = ["add_restrictions", "enforce", "learn", "predict", "shacl"]
