"""Fine-tune MiniLM to classify marked pairs, and store it for `kgbuild.minilm.PairClassifier`.

Only the change to each weight is stored, rounded to steps of a half of its spread, which takes about 4 MB.
"""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, get_linear_schedule_with_warmup

from kgbuild.assets import ENCODER, ENCODER_REVISION
from kgbuild.minilm import WIDTH, MarkedText, Pieces, mark

BATCH = 32


class PairModel(torch.nn.Module):
    def __init__(self, classes: int, seed: int = 0) -> None:
        super().__init__()
        torch.manual_seed(seed)
        self.encoder = AutoModel.from_pretrained(
            ENCODER, revision=ENCODER_REVISION, add_pooling_layer=False, attention_probs_dropout_prob=0.0
        )
        self.encoder.embeddings.requires_grad_(False)
        self.head = torch.nn.Linear(3 * WIDTH, classes)
        self._pretrained = {name: value.detach().clone() for name, value in self._tuned()}

    def forward(self, batch: Sequence[Pieces]) -> torch.Tensor:
        ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(item.ids) for item in batch], batch_first=True)
        mask = ids != 0
        with torch.autocast("cpu", dtype=torch.bfloat16):
            states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state.float()
        mean = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        rows = torch.arange(len(batch))
        first, second = (states[rows, [item[place] for item in batch]] for place in (1, 2))
        return self.head(torch.cat([mean, first, second], dim=1))

    def fit(
        self, items: Sequence[MarkedText], targets: np.ndarray, *, epochs: int, rate: float = 1e-4
    ) -> "PairModel":
        """Train on class numbers, or on rows of class probabilities. May be called again with other data."""
        pieces, shuffler = [mark(item) for item in items], random.Random(0)
        steps = epochs * -(-len(pieces) // BATCH)
        optimiser = torch.optim.AdamW([p for p in self.parameters() if p.requires_grad], lr=rate, fused=True)
        schedule = get_linear_schedule_with_warmup(optimiser, steps // 15, steps)
        self.train()
        for epoch in range(epochs):
            # Batches of about equal length waste little on padding.
            order = sorted(range(len(pieces)), key=lambda n: len(pieces[n].ids) + shuffler.uniform(0, 4))
            batches = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
            shuffler.shuffle(batches)
            total = 0.0
            for batch in batches:
                logits = self([pieces[number] for number in batch])
                loss = torch.nn.functional.cross_entropy(logits, torch.as_tensor(targets[batch]))
                loss.backward()
                torch.nn.utils.clip_grad_norm_(self.parameters(), 1.0)
                optimiser.step()
                schedule.step()
                optimiser.zero_grad()
                total += loss.item()
            print(f"epoch {epoch + 1}: loss {total / len(batches):.3f}", flush=True)
        return self.eval()

    def save(self, path: Path) -> None:
        arrays = {f"head.{name}": value.detach().numpy() for name, value in self.head.named_parameters()}
        for name, value in self._tuned():
            change = (value.detach() - self._pretrained[name]).numpy()
            step = np.float32(max(change.std() / 2, np.abs(change).max() / 127, 1e-12))
            arrays |= {f"{name}.step": step, f"{name}.steps": np.rint(change / step).astype(np.int8)}
        np.savez_compressed(path, **arrays)

    def _tuned(self) -> list[tuple[str, torch.Tensor]]:
        return [(name, value) for name, value in self.encoder.named_parameters() if value.requires_grad]
