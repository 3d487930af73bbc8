"""Made-up prompts in which better essays are longer and use richer words."""

import numpy as np

from aes_desk.values.essays import Prompt, Task
from aes_desk.values.scales import Scale

SCALE = Scale(1, 5)
SOURCE_SCALE = Scale(0, 8)

_PLAIN = ["it", "is", "good", "and", "we", "like", "that", "thing", "a", "lot", "so", "they", "go", "do", "stuff"]
_RICH = [
    "however",
    "evidence",
    "therefore",
    "suggests",
    "consequence",
    "although",
    "careful",
    "reason",
    "because",
    "example",
]


def made_up(count, topic, seed):
    """A prompt, and each essay's quality from 0 to 4."""
    rng = np.random.default_rng(seed)
    qualities = rng.permutation(count) % 5

    def sentence(quality):
        chosen = [rng.choice(_RICH if rng.random() < 0.1 + 0.15 * quality else _PLAIN) for _ in range(7)]
        return " ".join([*chosen, topic]).capitalize() + "."

    texts = tuple(" ".join(sentence(q) for _ in range(2 + q + rng.integers(2))) for q in qualities)
    return Prompt(texts, Task(f"Give a reason for your view of the {topic}.")), qualities
