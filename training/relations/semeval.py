"""The SemEval-2010 Task 8 and SemEval-2007 Task 4 files in ../shared."""

import lzma
import random

from kgbuild.relations.examples import Example, task_examples
from training.relations.corpora import SHARED

TASK_2010 = SHARED / "gold" / "semeval2010-task8"
TASK_2007 = SHARED / "gold" / "semeval2007-task4"
FIRST_FROM_2007 = 7110
"""The training set ends with the sentences that it took from SemEval-2007; a test checks this number."""
_HELD_OUT = 700


def training_set() -> list[Example]:
    return task_examples(lzma.decompress((TASK_2010 / "TRAIN_FILE.TXT.xz").read_bytes()).decode())


def encoder_split() -> tuple[list[Example], list[Example]]:
    """The training set without the sentences of SemEval-2007: those to learn from, and those held out.

    `kgbuild types` builds on the encoder, so the encoder must have seen none of that task's sentences.
    """
    examples = [example for example in training_set() if int(example.id) < FIRST_FROM_2007]
    random.Random(0).shuffle(examples)
    return examples[_HELD_OUT:], examples[:_HELD_OUT]
