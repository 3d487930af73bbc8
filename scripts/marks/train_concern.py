"""Remake resources/marks/concern.npz, an adapter for MiniLM. Then run train_concern_check.py.

The passages in benchmarks/data play no part. MiniLM's published weights are fetched from Hugging Face.
"""

import random

import numpy as np
import torch
from torch import nn
from transformers import AutoModel

from aes_desk.languages.english.concerns.network import VECTOR_SCALE
from aes_desk.languages.english.concerns.rules import LABELS
from aes_desk.languages.english.concerns.wording import plain
from aes_desk.models.catalogue import MINILM
from aes_desk.models.minilm import WIDTH, passage_ids
from aes_desk.models.runtime import Tokeniser
from aes_desk.models.weights import Weights
from aes_desk.support.folders import models_folder
from scripts.marks import concern_examples, corpora
from scripts.marks.corpora import save

_PUBLISHED = "sentence-transformers/all-MiniLM-L6-v2"
_RANK, _BATCH, _EPOCHS, _RATE = 8, 32, 9, 2e-3
_ORDINARY_AN_EPOCH, _HARD_AN_EPOCH = 700, 350
_SEARCHED_AFTER, _SEARCHED, _HARDEST = (1, 3, 5), 4500, 200
"""After these epochs, so many fresh ordinary sentences are searched for those that the network most mistakes."""


class Adapted(nn.Module):
    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.linear = linear.bfloat16()
        self.down = nn.Parameter(torch.randn(_RANK, linear.in_features) / (3 * linear.in_features) ** 0.5)
        self.up = nn.Parameter(torch.zeros(linear.out_features, _RANK))

    def forward(self, state: torch.Tensor) -> torch.Tensor:
        return self.linear(state) + state @ self.down.T @ self.up.T


class ConcernNetwork(nn.Module):
    def __init__(self, tokeniser: Tokeniser) -> None:
        super().__init__()
        self._tokeniser = tokeniser
        published = AutoModel.from_pretrained(_PUBLISHED, attention_probs_dropout_prob=0.0).requires_grad_(False)
        for module in list(published.encoder.modules()):
            for name, child in list(module.named_children()):
                if isinstance(child, nn.Linear):
                    setattr(module, name, Adapted(child))
        self.body, self.out = published, nn.Linear(WIDTH, 1 + len(LABELS))

    def forward(self, wordings: list[str]) -> torch.Tensor:
        ids = [torch.tensor(passage_ids(self._tokeniser, wording)[:96]) for wording in wordings]
        padded = nn.utils.rnn.pad_sequence(ids, batch_first=True)
        with torch.autocast("cpu", torch.bfloat16):
            states = self.body(padded, attention_mask=padded > 0).last_hidden_state.float()
        return self.out(nn.functional.normalize((states * (padded > 0)[..., None]).sum(dim=1)) * VECTOR_SCALE)


def _batches(examples: list[tuple[str, int]], chance: random.Random) -> list[list[tuple[str, int]]]:
    """Of about one length, since padding costs as much as words."""
    ordered = sorted(examples, key=lambda example: len(example[0]) * chance.uniform(0.9, 1.1))
    batches = [ordered[at : at + _BATCH] for at in range(0, len(ordered), _BATCH)]
    return chance.sample(batches, len(batches))


def _hardest(model: ConcernNetwork, sentences: list[str]) -> list[str]:
    wordings = sorted(map(plain, sentences), key=len)
    with torch.no_grad():
        batches = (model.eval()(wordings[at : at + 64]) for at in range(0, len(wordings), 64))
        harmless = torch.cat(list(batches)).log_softmax(dim=1)[:, 0]
    return [wordings[number] for number in harmless.argsort()[:_HARDEST]]


def main() -> None:
    ordinary, chance = concern_examples.ordinary(corpora.parser(__doc__).parse_args().data), random.Random(0)
    written = concern_examples.written(held_out=False)
    torch.manual_seed(0)
    model = ConcernNetwork(Tokeniser(models_folder() / MINILM.name / "tokenizer.json"))
    learnt = {name.removeprefix("body."): each for name, each in model.named_parameters() if each.requires_grad}
    optimiser = torch.optim.AdamW(learnt.values(), weight_decay=0.05, fused=True)
    hard: list[str] = []
    for epoch in range(_EPOCHS):
        examples = [(plain(concern_examples.varied(passage, ordinary, chance)), label) for passage, label in written]
        harmless = [
            *map(plain, chance.sample(ordinary, _ORDINARY_AN_EPOCH)),
            *chance.sample(hard, min(len(hard), _HARD_AN_EPOCH)),
        ]
        batches, losses = _batches([*examples, *((wording, 0) for wording in harmless)], chance), []
        for step, batch in enumerate(batches):
            done = (epoch + step / len(batches)) / _EPOCHS
            optimiser.param_groups[0]["lr"] = _RATE * min(done / 0.04, 1 - done)
            wordings, labels = zip(*batch, strict=True)
            loss = nn.functional.cross_entropy(model.train()(list(wordings)), torch.tensor(labels))
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(learnt.values(), 1.0)
            optimiser.step()
            losses.append(loss.item())
        if epoch in _SEARCHED_AFTER:
            hard += _hardest(model, ordinary[_SEARCHED_AFTER.index(epoch) * _SEARCHED :][:_SEARCHED])
        print(f"Epoch {epoch + 1}: loss {np.mean(losses):.3f}", flush=True)
    save("concern", Weights({name: each.detach().numpy() for name, each in learnt.items()}))


if __name__ == "__main__":
    main()
