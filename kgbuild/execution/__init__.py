"""Running work on all cores, and keeping its results in the workspace."""

from kgbuild.execution.runner import Runner, open_runner
from kgbuild.execution.stages import Stage, Tables, fingerprint

__all__ = ["Runner", "Stage", "Tables", "fingerprint", "open_runner"]
