"""Fine-tune the encoder that judges links in open text.

    python -m training.relations.link_encoder SCRATCH

It learns SemEval-2010 at the same time, under a second set of labels. That teaches it the relations, and makes
it a second opinion for `kgbuild relations predict`. Its state before it saw the held-out data goes to SCRATCH.
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch

from kgbuild.minilm import MarkedText
from kgbuild.relations.examples import Example, window
from kgbuild.relations.labels import LABELS
from kgbuild.relations.resources import LINK_ENCODER, LINK_MARGIN
from training.finetune import PairModel
from training.relations.labelled import HELD_OUT_FOLD, Judged, judged_proposals
from training.relations.semeval import encoder_split
from training.relations.sentence_encoder import smoothed

Item = tuple[MarkedText, np.ndarray]
_UNUSED = np.zeros(len(LABELS), dtype=np.float32)


def link_items(judged: list[Judged]) -> list[Item]:
    """The first outputs are for links. Where two relations hold, each gets half."""
    holding: dict[MarkedText, list[int]] = defaultdict(list)
    for item in judged:
        holding[item.window] += [LABELS.index(item.label)] * item.holds
    return [(text, np.append(smoothed(own or [0]).mean(axis=0), _UNUSED)) for text, own in holding.items()]


def sentence_items(examples: list[Example]) -> list[Item]:
    targets = smoothed([LABELS.index(example.label) for example in examples])
    windows = (window(example.marked, LINK_MARGIN) for example in examples)
    return [(text, np.append(_UNUSED, target)) for text, target in zip(windows, targets, strict=True)]


def main(scratch: Path) -> None:
    torch.set_num_threads(1)
    judged, (sentences, unseen_sentences) = judged_proposals(), encoder_split()
    seen = link_items([item for item in judged if item.fold != HELD_OUT_FOLD])
    unseen = link_items([item for item in judged if item.fold == HELD_OUT_FOLD])
    model = PairModel(2 * len(LABELS), seed=1)

    def fit(items: list[Item], **schedule: float) -> None:
        model.fit([text for text, _ in items], np.array([target for _, target in items]), **schedule)

    fit(seen + sentence_items(sentences), epochs=5, rate=1.5e-4)
    model.save(scratch / "held-out-link-encoder.npz")
    fit(2 * unseen + seen[::3] + sentence_items(2 * unseen_sentences + sentences[::4]), epochs=1, rate=3e-5)
    model.save(LINK_ENCODER)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
