"""Fine-tune the encoder of `kgbuild relations predict` on SemEval-2010's training set.

    python -m training.relations.sentence_encoder SCRATCH

Writes the encoder, and into SCRATCH its state before it saw the held-out sentences.
"""

import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from kgbuild.minilm import MarkedText
from kgbuild.relations.examples import Example, window
from kgbuild.relations.labels import LABELS
from kgbuild.relations.resources import SENTENCE_ENCODER, SENTENCE_MARGIN
from training.finetune import PairModel
from training.relations.semeval import encoder_split

SMOOTHING = 0.05


def smoothed(classes: Sequence[int]) -> np.ndarray:
    return (np.eye(len(LABELS))[list(classes)] * (1 - SMOOTHING) + SMOOTHING / len(LABELS)).astype(np.float32)


def prepared(examples: list[Example]) -> tuple[list[MarkedText], np.ndarray]:
    items = [window(example.marked, SENTENCE_MARGIN) for example in examples]
    return items, smoothed([LABELS.index(example.label) for example in examples])


def main(scratch: Path) -> None:
    torch.set_num_threads(1)
    seen, held_out = encoder_split()
    model = PairModel(len(LABELS)).fit(*prepared(seen), epochs=5, rate=1.5e-4)
    model.save(scratch / "held-out-encoder.npz")
    model.fit(*prepared(held_out * 2 + seen[: 3 * len(held_out)]), epochs=1, rate=3e-5)
    model.save(SENTENCE_ENCODER)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
