"""Relations between nominals (Rink and Harabagiu 2010), and the facts that open text states."""

from kgbuild.relations.facts import find_facts
from kgbuild.relations.findings import Findings
from kgbuild.relations.stage import relation_stage

__all__ = ["Findings", "find_facts", "relation_stage"]
