"""How much of what the class has in common an essay says, anywhere in it.

On an open prompt each writer's examples are their own, but nearly all take up its phrases and state its thesis.
An essay on a neighbouring topic does neither, however alike it is on average.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from aes_desk.analysis.aside.topics.spaces import Placed, StemShares, Writing, nearest_classmates, rarities, unit

_PHRASE_LENGTHS = (1, 2, 3)
_BEST_SENTENCES = 3


class Coverage:
    def __init__(self, panel: Mapping[Writing, Sequence[Placed]], shares: StemShares) -> None:
        """Each essay is placed by its words and then, if there is an encoder, by its meaning."""
        self._keys = np.array([essay.key for essay in panel])
        self._phrases = [_SharedPhrases(list(panel), length, shares) for length in _PHRASE_LENGTHS]
        self._theses = np.array([_thesis(space) for placed in panel.values() for space in placed[1:2]])
        self._known = {essay: self._measures(essay, placed) for essay, placed in panel.items()}
        self._usual = np.abs(np.median(list(self._known.values()), axis=0)) + 0.03

    def of(self, essay: Writing, placed: Sequence[Placed]) -> np.ndarray:
        """Each measure as it is, and as a multiple of what is usual in the class."""
        measures = self._known[essay] if essay in self._known else self._measures(essay, placed)
        return np.append(measures, np.clip(measures / self._usual, -1, 2))

    def _measures(self, essay: Writing, placed: Sequence[Placed]) -> np.ndarray:
        others = self._keys != essay.key
        measures = [np.sqrt(each.share_in(essay, is_counted=not others.all())) for each in self._phrases]
        if len(self._theses):
            sentences, theses = unit(placed[1].sentences), self._theses[others]
            best = np.sort(sentences @ unit(theses.sum(axis=0)))[-_BEST_SENTENCES:]
            measures += [best[-1], best.mean(), *nearest_classmates((sentences @ theses.T).max(axis=0))]
        return np.array(measures)


class _SharedPhrases:
    """A phrase weighs by the rarity of its words, once for each classmate after the first who uses it."""

    def __init__(self, panel: Sequence[Writing], length: int, shares: StemShares) -> None:
        self._length = length
        users = Counter(phrase for essay in panel for phrase in self._phrases(essay))
        self._shared = {
            phrase: (count, float(rarities(phrase, shares).sum())) for phrase, count in users.items() if count > 1
        }
        self._total = sum((count - 1) * rarity for count, rarity in self._shared.values())

    def share_in(self, essay: Writing, is_counted: bool) -> float:
        """An essay that was counted among the users is taken out again, so that it does not vouch for itself."""
        used = [self._shared[phrase] for phrase in self._phrases(essay) if phrase in self._shared]
        total = self._total - is_counted * sum(rarity for _, rarity in used)
        return sum((count - 1 - is_counted) * rarity for count, rarity in used) / max(total, 1)

    def _phrases(self, essay: Writing) -> dict[tuple[str, ...], None]:
        shifted = ([stems[start:] for start in range(self._length)] for stems in essay.words)
        return dict.fromkeys(phrase for each in shifted for phrase in zip(*each, strict=False))


def _thesis(essay: Placed) -> np.ndarray:
    """The direction of its sentence that lies nearest to the class."""
    sentences = unit(essay.sentences)
    return sentences[np.argmax(sentences @ essay.landmarks[0])]
