"""Remake resources/marks/grammar.npz, from sound writing with errors put in."""

import random

import numpy as np
import torch
from torch import nn

from aes_desk.languages.english.errors.edits import OUTPUTS
from aes_desk.models.cache import Arrays
from scripts.marks import corpora
from scripts.marks.corpora import as_head, save
from scripts.marks.grammar_examples import HELD_OUT, STEPS_PER_UNIT, example
from scripts.marks.sound_writing import sound_pieces

_WIDTH, _PIECES_A_BATCH = 256, 4


class GrammarNetwork(nn.Module):
    """aes_desk/languages/english/errors/network.py runs the same in numpy."""

    def __init__(self, vector_width: int, shape_width: int) -> None:
        super().__init__()
        self.word, self.shape = nn.Linear(vector_width, _WIDTH), nn.Linear(shape_width, _WIDTH)
        self.near, self.farther = nn.Linear(3 * _WIDTH, _WIDTH), nn.Linear(3 * _WIDTH, _WIDTH)
        self.out = nn.Linear(_WIDTH, len(OUTPUTS) + 1)

    def forward(self, vectors: torch.Tensor, shapes: torch.Tensor) -> torch.Tensor:
        state = torch.relu(self.word(vectors) + self.shape(shapes))
        for layer in (self.near, self.farther):
            padded = nn.functional.pad(nn.functional.dropout(state, 0.15, self.training), (0, 0, 1, 1))
            state = state + torch.relu(layer(torch.cat([padded[:-2], padded[1:-1], padded[2:]], dim=1)))
        return self.out(state)


def _run(model: GrammarNetwork, pieces: list[Arrays]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
    joined = {name: torch.from_numpy(np.concatenate([piece[name] for piece in pieces])) for name in pieces[0]}
    with torch.autocast("cpu", torch.bfloat16):
        logits = model(joined["vectors"].bfloat16() / STEPS_PER_UNIT, joined["shapes"]).float()
    loss = nn.functional.cross_entropy(logits[:, :-1], joined["outputs"])
    loss = loss + 0.3 * nn.functional.binary_cross_entropy_with_logits(logits[:, -1], joined["in_fragment"])
    return loss, logits[:, :-1].softmax(dim=1), joined["outputs"]


def main() -> None:
    parser = corpora.parser(__doc__)
    parser.add_argument("--copies", type=int, default=1, help="how often each piece is given fresh errors")
    parser.add_argument("--epochs", type=int, default=3)
    args = parser.parse_args()
    pieces = sound_pieces(args.data)
    held_out = [example(piece, seed, args.cache) for seed, piece in enumerate(pieces[:HELD_OUT])]
    seeds = [seed for seed in range(args.copies * len(pieces)) if seed % len(pieces) >= HELD_OUT]
    examples = [example(pieces[seed % len(pieces)], seed, args.cache, seed >= len(pieces)) for seed in seeds]

    torch.manual_seed(0)
    model = GrammarNetwork(examples[0]["vectors"].shape[1], examples[0]["shapes"].shape[1])
    batches = range(0, len(examples), _PIECES_A_BATCH)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1.5e-3, total_steps=args.epochs * len(batches), pct_start=0.1
    )
    for epoch in range(args.epochs):
        random.Random(epoch).shuffle(examples)
        for start in batches:
            optimiser.zero_grad()
            _run(model.train(), examples[start : start + _PIECES_A_BATCH])[0].backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            loss, chances, outputs = _run(model.eval(), held_out)
        marked, wrong = chances[:, 0] < 0.2, outputs > 0
        found = (marked & wrong).sum()
        precision, recall = found / marked.sum(), found / wrong.sum()
        print(f"Epoch {epoch + 1}: loss {loss:.4f}, precision {precision:.3f}, recall {recall:.3f}", flush=True)
    save("grammar", as_head(model))


if __name__ == "__main__":
    main()
