"""Fine-tune an adapter for the scorer's encoder: python -m scripts.adapter.train DATA OUT.npz [--cache DIR]

It starts from the ridge heads, which then learn with it (Kumar et al. 2022), and makes one pass over the essays.
"""

import random
from pathlib import Path

import numpy as np
import torch
from torch import nn

from aes_desk.encoder.quantising import WIDTH
from aes_desk.experiments.choices import BenchSettings
from aes_desk.experiments.lab import Lab
from aes_desk.experiments.tuning_prompts import TUNING_PROMPTS
from aes_desk.features.heads import Heads, fullness
from scripts.adapter import examples
from scripts.adapter.examples import NO_LABEL, Example
from scripts.adapter.network import AdaptedEncoder
from scripts.marks import corpora

_BATCH, _HEAD_RATE, _ELEMENT_RATE = 8, 3e-5, 5e-3
_LEVEL_SHARE, _TRAIT_SHARE, _ELEMENT_SHARE = 0.03, 0.5, 0.3


class Marker(nn.Module):
    def __init__(self, heads: Heads) -> None:
        super().__init__()
        self.encoder, self.elements = AdaptedEncoder(), nn.Linear(WIDTH, corpora.UNLABELLED + 1)
        self.weights = nn.Parameter(torch.tensor(heads.weights).float())
        self._centre, self._spread = torch.tensor(heads.centre).float(), torch.tensor(heads.spread).float()
        self._shares = torch.tensor([1, 1] + [_TRAIT_SHARE] * (heads.weights.shape[1] - 2))

    def forward(self, batch: list[Example]) -> tuple[torch.Tensor, torch.Tensor]:
        """The losses on scores and on argument. A batch is of one prompt, whose level matters little."""
        tokens = self.encoder([window for each in batch for window in each.windows])
        readings = torch.stack([own.mean(dim=0) for own in tokens.split([len(each.elements) for each in batch])])
        style, words, scores, elements = (
            torch.tensor(np.concatenate(parts))
            for parts in zip(*((e.counted.style, e.counted.words, [e.scores], e.elements) for e in batch), strict=True)
        )
        style, readings = ((torch.hstack([style.float(), readings]) - self._centre) / self._spread).tensor_split(
            [-WIDTH], dim=1
        )
        values = torch.hstack([style.clip(-8, 8), readings * fullness(words.float())[:, None]])
        misses = (values @ self.weights - scores.float().nan_to_num()) * ~scores.isnan()
        on_scores = (misses.var(dim=0) + _LEVEL_SHARE * misses.mean(dim=0) ** 2) @ self._shares
        on_argument = nn.functional.cross_entropy(
            self.elements(tokens), elements, ignore_index=NO_LABEL, reduction="sum"
        )
        return on_scores, on_argument / len(elements)


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--rate", type=float, default=6e-4, help="the adapter's highest learning rate")
    args, chance = parser.parse_args(), random.Random(0)
    torch.manual_seed(0)
    lab = Lab(args.data, BenchSettings(use_encoder=True, cache=args.cache))
    reported = [name for corpus, names in lab.whole.items() for name in names if name not in TUNING_PROMPTS[corpus]]
    marker = Marker(lab.trainer.fit(without=reported))
    batches = [each[at : at + _BATCH] for each in examples.by_prompt(lab) for at in range(0, len(each) - 2, _BATCH)]
    chance.shuffle(batches)
    groups = [(marker.encoder.parameters(), args.rate), ([marker.weights], _HEAD_RATE)]
    groups.append((marker.elements.parameters(), _ELEMENT_RATE))
    optimiser = torch.optim.AdamW([{"params": each, "lr": rate} for each, rate in groups], betas=(0.9, 0.99))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 40, 1 - step / len(batches)))
    losses = []
    for step, batch in enumerate(batches, 1):
        on_scores, on_argument = marker(batch)
        optimiser.zero_grad()
        (on_scores + _ELEMENT_SHARE * on_argument).backward()
        nn.utils.clip_grad_norm_(marker.encoder.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        losses.append((on_scores.item(), on_argument.item()))
        if step % 25 == 0 or step == len(batches):
            print(f"Step {step} of {len(batches)}: losses {np.mean(losses[-25:], axis=0).round(3)}", flush=True)
            np.savez(args.out, **{name: each.half().numpy() for name, each in marker.encoder.state_dict().items()})


if __name__ == "__main__":
    main()
