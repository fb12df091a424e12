"""Running work on all cores or on a cluster, and keeping its results in the workspace."""

from kgbuild.execution.cache import fingerprint
from kgbuild.execution.models import fetch_models
from kgbuild.execution.runner import Runner, open_runner
from kgbuild.execution.stages import Stage, Tables
from kgbuild.execution.workspace import Workspace, open_workspace

__all__ = [
    "Runner",
    "Stage",
    "Tables",
    "Workspace",
    "fetch_models",
    "fingerprint",
    "open_runner",
    "open_workspace",
]
