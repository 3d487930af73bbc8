"""Training a network to choose among an essay's candidates, or to choose none of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from aes_desk.analysis.aside.topics.judging import REACH

_WIDTH, _BATCH, _RATE, _DECAY, _NOISE = 32, 64, 6e-3, 0.1, 0.25


@dataclass(frozen=True, eq=False)
class Choice:
    features: np.ndarray
    """A row for each candidate."""
    usual: np.ndarray
    fit: np.ndarray
    """How nearly right each candidate is, from 0 to 1. If all are 0, the right choice is none."""


def trained(choices: Sequence[Choice], members: int, epochs: int) -> dict[str, np.ndarray]:
    """The layers as `judging.log_odds` takes them."""
    torch.manual_seed(0)
    sample = np.vstack(
        [np.hstack([each.features[len(each.fit) // 2], each.usual]) for each in choices], dtype=np.float32
    )
    centre, spread = torch.tensor(sample.mean(axis=0)), torch.tensor(sample.std(axis=0) + 1e-3)
    inward = nn.Linear(len(centre), members * _WIDTH)
    outward, offset = nn.Parameter(torch.randn(members, _WIDTH) / _WIDTH), nn.Parameter(torch.zeros(members))
    optimiser = torch.optim.AdamW([*inward.parameters(), outward, offset], weight_decay=_DECAY)
    batches = [batch for _ in range(epochs) for batch in torch.randperm(len(choices)).split(_BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, len(batches), pct_start=0.1, cycle_momentum=False)
    for numbers in batches:
        batch = [choices[number] for number in numbers]
        counts = torch.tensor([len(each.fit) for each in batch])
        owners = torch.repeat_interleave(counts)
        own, usual = (
            torch.tensor(np.vstack([getattr(each, part) for each in batch])) for part in ("features", "usual")
        )
        width = own.shape[1]
        # There are few prompts, so noise keeps the network from knowing them by what is usual in each.
        usual = ((usual.float() - centre[width:]) / spread[width:] + 2 * _NOISE * torch.randn(usual.shape)).clip(
            -REACH, REACH
        )
        own = ((own - centre[:width]) / spread[:width]).clip(-REACH, REACH)
        by_essay = inward(torch.hstack([_NOISE * torch.randn(len(batch), width), usual]))
        hidden = torch.addmm(by_essay[owners], own, inward.weight[:, :width].T).relu()
        odds = (hidden.view(-1, members, _WIDTH) * outward).sum(dim=2) + offset - counts.log()[owners, None]
        optimiser.zero_grad()
        _loss(odds, owners, torch.tensor(np.concatenate([each.fit for each in batch])).float()).backward()
        optimiser.step()
        schedule.step()
    parts = {"centre": centre, "spread": spread, "inward": inward.weight.T, "bias": inward.bias}
    parts |= {"outward": outward.flatten() / members, "offset": offset.mean()}
    return {name: part.detach().numpy() for name, part in parts.items()}


def _loss(odds: torch.Tensor, owners: torch.Tensor, fit: torch.Tensor) -> torch.Tensor:
    """Minus the log of the chance given to what is right. Choosing none has log odds 0."""

    def by_essay(values: torch.Tensor) -> torch.Tensor:
        return torch.zeros(int(owners[-1]) + 1, values.shape[1], dtype=values.dtype).index_add(0, owners, values)

    chances = odds.double().exp()
    right = by_essay(chances * fit[:, None]) + (by_essay(fit[:, None]) == 0)
    return ((1 + by_essay(chances)).log() - right.log()).mean()
