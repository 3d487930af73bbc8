"""Remake resources/marks/argument-calibration.npz: how far rare elements are favoured, and when one is absent."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from aes_desk.languages.english.argument import network
from aes_desk.languages.english.argument.marker import presence
from aes_desk.languages.english.argument.network import sentence_features
from aes_desk.models.weights import Weights
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import ELEMENTS
from scripts.marks import corpora
from scripts.marks.corpora import save

RIGHT = 0.97
"""How often "this essay has no X" must be right. If no threshold gives this, X is never called absent."""
_FEWEST_CASES = 20
_FAVOURS = (1, 1.3, 1.7, 2.2, 3, 4)


@dataclass(frozen=True)
class Trial:
    essay: corpora.LabelledArgument
    chances: network.ArgumentChances


def trials(data: Path, cache: Path | None, reported: bool, with_vectors: bool = True) -> Iterator[Trial]:
    """Each argument network's outputs of the prompts that it never saw."""
    for essay in corpora.arguments(data)[: corpora.ENCODED]:
        if essay.is_reported == reported:
            text, vectors = analysed(essay.text), corpora.sentence_vectors(essay.text, cache)
            features = sentence_features(text, text.sentences, vectors if with_vectors else np.zeros_like(vectors))
            (member,) = (number for number, prompts in enumerate(corpora.HELD_OUT) if essay.prompt in prompts)
            yield Trial(essay, network.members()[member].read(features))


def absence_threshold(chances: np.ndarray, has: np.ndarray) -> float:
    order = np.argsort(chances)
    cases = np.arange(1, len(order) + 1)
    passing = np.flatnonzero((np.cumsum(~has[order]) / cases >= RIGHT) & (cases >= _FEWEST_CASES))
    return float(chances[order[passing[-1]]]) if passing.size else 0.0


def best_favour(chances: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A multiplier for each element, set in turn to give the best sum of accuracy and macro F1."""

    def merit(favour: np.ndarray) -> float:
        chosen = (chances * favour).argmax(axis=1)
        return np.mean(chosen == labels) + f1_score(labels, chosen, labels=range(len(ELEMENTS)), average="macro")

    favour, outputs = np.ones(len(ELEMENTS) + 1), np.arange(len(ELEMENTS) + 1)
    for element in range(len(ELEMENTS)):
        favour = max((np.where(outputs == element, step, favour) for step in _FAVOURS), key=merit)
    print(f"Favour {favour}")
    return favour


def main() -> None:
    args = corpora.parser(__doc__).parse_args()
    found = list(trials(args.data, args.cache, reported=False))
    chances = np.vstack([trial.chances.sentences for trial in found])
    labels = np.concatenate([trial.essay.sentence_labels() for trial in found])
    anywhere = np.array([presence(trial.essay.text, trial.chances) for trial in found])
    has = np.array([trial.essay.has() for trial in found])
    absent = np.array([absence_threshold(*columns) for columns in zip(anywhere.T, has.T, strict=True)])
    for element, threshold, count in zip(ELEMENTS, absent, (anywhere < absent).sum(axis=0), strict=True):
        print(f"No {element} below {threshold:.3f}, in {count} of {len(found)} essays")
    save("argument-calibration", Weights({}), favour=best_favour(chances, labels), absent=absent)


if __name__ == "__main__":
    main()
