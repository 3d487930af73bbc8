"""Remake resources/marks/argument-N.npz from PERSUADE's discourse elements. Then run calibrate_argument.py."""

import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from aes_desk.languages.english.argument.network import SentenceFeatures, sentence_features
from aes_desk.models.quantising import WIDTH
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import ELEMENTS
from scripts.marks import corpora
from scripts.marks.corpora import as_head, save

_STATE, _PHRASE_WIDTH, _PHRASES, _BATCH = 128, 32, 8000, 24
_IN_ONE_PIECE = 0.08
"""The share of essays that lose their paragraphs, as those from a table or a form may."""
_UNREAD = 0.15
"""How often an essay's vectors are hidden, so that wording and place are learnt alike from every essay."""


@dataclass(frozen=True)
class Example:
    prompt: str
    features: SentenceFeatures
    labels: np.ndarray
    has: np.ndarray


class ArgumentNetwork(nn.Module):
    """aes_desk/languages/english/argument/network.py runs the same in numpy."""

    def __init__(self, phrases: int, layout: int) -> None:
        super().__init__()
        self.phrases = nn.EmbeddingBag(phrases, _PHRASE_WIDTH, mode="sum")
        nn.init.normal_(self.phrases.weight, std=0.05)
        self.wording, self.layout = nn.Linear(_PHRASE_WIDTH, _STATE), nn.Linear(layout, _STATE)
        self.meaning = nn.Linear(WIDTH, _STATE)
        self.first, self.second = (nn.GRU(_STATE, _STATE // 2, bidirectional=True, batch_first=True) for _ in range(2))
        self.out, self.has = nn.Linear(2 * _STATE, len(ELEMENTS) + 1), nn.Linear(2 * _STATE, len(ELEMENTS))

    def forward(self, phrases: list[np.ndarray], layout: torch.Tensor, meaning: torch.Tensor | None) -> tuple:
        def thinned(values: torch.Tensor, share: float) -> torch.Tensor:
            return values * (torch.rand_like(values) > share) / (1 - share) if self.training else values

        counts = torch.tensor(list(map(len, phrases)))
        weights = thinned(counts.clamp(min=1).rsqrt().repeat_interleave(counts), 0.35)
        wording = self.phrases(torch.from_numpy(np.concatenate(phrases)), counts.cumsum(0) - counts, weights)
        given = self.wording(wording.view(*layout.shape[:2], -1)) + self.layout(layout)
        alone = torch.relu(given + (self.meaning.bias if meaning is None else self.meaning(thinned(meaning, 0.3))))
        first = self.first(thinned(alone, 0.2))[0]
        state = thinned(torch.cat([alone, first + self.second(first)[0]], dim=2), 0.2)
        return self.out(state), self.has(state).amax(dim=1)


def _example(essay: corpora.LabelledArgument, vectors: np.ndarray | None, chance: random.Random) -> Example:
    sentences = analysed(essay.text).sentences
    text = analysed(re.sub("\n", " ", essay.text) if chance.random() < _IN_ONE_PIECE else essay.text)
    features = sentence_features(text, sentences, np.zeros((len(sentences), 1)) if vectors is None else vectors)
    return Example(essay.prompt, features, essay.sentence_labels(), essay.has().astype(np.float32))


def _vocabulary(examples: list[Example]) -> list[str]:
    """The phrases that are common on most prompts, and so name no topic."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        counts[example.prompt].update(set().union(*example.features.phrases))
    anywhere = Counter(phrase for each in counts.values() for phrase in each)
    shared = [phrase for phrase, prompts in anywhere.items() if prompts >= 3]
    return sorted(shared, key=lambda phrase: (-sorted(each[phrase] for each in counts.values())[-3], phrase))[:_PHRASES]


def _batches(examples: list[Example], chance: random.Random) -> list[list[int]]:
    """Essays of one length, all with vectors or all without, so that nothing needs padding."""
    groups = defaultdict(list)
    for number in chance.sample(range(len(examples)), len(examples)):
        groups[examples[number].features.meaning.shape].append(number)
    batches = [group[at : at + _BATCH] for group in groups.values() for at in range(0, len(group), _BATCH)]
    return chance.sample(batches, len(batches))


def train(examples: list[Example], vocabulary: list[str], epochs: int) -> ArgumentNetwork:
    torch.manual_seed(0)
    chance, rows = random.Random(0), {phrase: row for row, phrase in enumerate(vocabulary)}
    phrases = [
        [np.array(sorted(rows[each] for each in found if each in rows), np.int64) for found in example.features.phrases]
        for example in examples
    ]
    model = ArgumentNetwork(len(vocabulary), examples[0].features.layout.shape[1])
    batches = [batch for _ in range(epochs) for batch in _batches(examples, chance)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        fields = ((e.features.layout, e.features.meaning, e.labels, e.has) for e in map(examples.__getitem__, batch))
        layout, meaning, labels, has = (torch.from_numpy(np.stack(field)) for field in zip(*fields, strict=True))
        is_read = meaning.shape[2] == WIDTH and chance.random() > _UNREAD
        layout[:, :, -1] = is_read
        logits, anywhere = model([each for n in batch for each in phrases[n]], layout, meaning if is_read else None)
        loss = functional.cross_entropy(logits.transpose(1, 2), labels, reduction="sum")
        loss = loss + functional.binary_cross_entropy_with_logits(anywhere, has, reduction="sum")
        optimiser.zero_grad()
        (loss / 500).backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return model


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("--epochs", type=int, default=6)
    parser.add_argument("--members", type=int, nargs="+", default=range(len(corpora.HELD_OUT)))
    args = parser.parse_args()
    chance = random.Random(0)
    examples = [
        _example(essay, corpora.sentence_vectors(essay.text, args.cache) if number < corpora.ENCODED else None, chance)
        for number, essay in enumerate(corpora.arguments(args.data))
    ]
    for member in args.members:
        seen = [example for example in examples if example.prompt not in corpora.HELD_OUT[member]]
        vocabulary = _vocabulary(seen)
        save(f"argument-{member}", as_head(train(seen, vocabulary, args.epochs)), vocabulary=np.array(vocabulary))


if __name__ == "__main__":
    main()
