"""Relations between nominals (Rink and Harabagiu 2010), and the facts that open text states."""

from kgbuild.relations.custom import train
from kgbuild.relations.examples import unmark
from kgbuild.relations.facts import find_facts
from kgbuild.relations.findings import Findings
from kgbuild.relations.prediction import predict
from kgbuild.relations.reading import read_examples
from kgbuild.relations.scoring import score
from kgbuild.relations.stage import relation_stage

__all__ = ["Findings", "find_facts", "predict", "read_examples", "relation_stage", "score", "train", "unmark"]
