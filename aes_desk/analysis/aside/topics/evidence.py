"""Each essay of a class, placed beside its classmates and the task."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, pairwise

import numpy as np

from aes_desk.analysis.aside.topics.coverage import Coverage
from aes_desk.analysis.aside.topics.spaces import Meanings, MeaningSpace, Placed, WordSpace, Writing, unit
from aes_desk.languages.vocabulary import Vocabulary
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.tokens import fingerprint, fold

_FEWEST_WORDS = 12
_FEWEST_ESSAYS, _FEWEST_WITH_TASK = 8, 4
_LONGEST_SENTENCE = 50
_PANEL = 150
ALWAYS_ENCODED = 60
"""Voters that are read for their meaning whatever their words say, so that the usual essay is well known."""
_DESCRIBED = 2
"""Runs are described in the first spaces only. In the last, that adds nothing to each sentence's standing."""


@dataclass(frozen=True, eq=False)
class EssayEvidence:
    sentences: tuple[Extent, ...]
    sizes: np.ndarray
    """Of each sentence, in words."""
    starts_paragraph: np.ndarray
    standing: np.ndarray
    """How near each sentence is to the class by each measure, in the usual spreads from the usual level."""
    spaces: tuple[Placed, ...]
    usual: np.ndarray
    """What is usual in the class: on an open prompt, honest essays lie far from one another."""
    coverage: np.ndarray
    """Of the essay as it was handed in, whichever sentences are kept. Empty without the encoder."""

    def only(self, kept: np.ndarray) -> "EssayEvidence":
        return EssayEvidence(
            tuple(compress(self.sentences, kept)),
            self.sizes[kept],
            self.starts_paragraph[kept],
            self.standing[kept],
            tuple(space.only(kept) for space in self.spaces),
            self.usual,
            self.coverage,
        )


def class_evidence(
    essays: Sequence[AnalysedText],
    given: str,
    meanings: Meanings | None,
    language: Vocabulary,
    progress: Progress = silent,
    is_clear: Callable[[EssayEvidence], bool] | None = None,
) -> Iterator[tuple[int, EssayEvidence]]:
    """`given` is the task and the passage. Nothing for a very short essay, or in a class too small to have a topic.

    In a large class, nothing either for most essays that `is_clear` by their words. They are spared the encoder.
    """
    written = {
        index: writing(essay, language) for index, essay in enumerate(essays) if len(essay.words) >= _FEWEST_WORDS
    }
    # Copies vote once, and a late essay displaces at most one voter.
    by_key = {essay.key: essay for essay in written.values()}
    panel, task = [by_key[key] for key in sorted(by_key)[:_PANEL]], writing(AnalysedText(given), language)
    if len(panel) < (_FEWEST_WITH_TASK if task.words else _FEWEST_ESSAYS) or not (shares := language.stem_shares()):
        return
    spaces: list[WordSpace | MeaningSpace] = [WordSpace(panel, task, shares)]

    def described(chosen: Mapping[int, Writing], panel: Sequence[Writing]) -> Iterator[tuple[int, EssayEvidence]]:
        voters = {essay: tuple(space.place(essay) for space in spaces) for essay in panel}
        usual, level, spread = _norms(voters)
        context, coverage = np.append(usual, bool(task.words)), Coverage(voters, shares) if spaces[1:] else None
        for index, essay in reported(chosen.items(), "Checking topics", progress):
            sentences = tuple(sentence_pieces(essays[index]))
            placed = voters.pop(essay, None) or tuple(space.place(essay) for space in spaces)
            starts = np.isin([start for start, _ in sentences], [start for start, _ in essays[index].paragraphs])
            standing = np.clip((_nearness(placed) - level) / spread, -6, 3)
            covered = coverage.of(essay, placed) if coverage else np.zeros(0)
            yield index, EssayEvidence(sentences, essay.sizes, starts, standing, placed[:_DESCRIBED], context, covered)

    if meanings and is_clear and len(panel) > ALWAYS_ENCODED:
        later = {index: essay for index, essay in written.items() if essay.key >= panel[ALWAYS_ENCODED].key}
        clear = {written[index].key for index, evidence in described(later, panel) if is_clear(evidence)}
        written = {index: essay for index, essay in written.items() if essay.key not in clear}
        panel = [essay for essay in panel if essay.key not in clear]
    spaces += meanings.spaces(panel, task, progress) if meanings else []
    yield from described(written, panel)


def writing(text: AnalysedText, language: Vocabulary) -> Writing:
    pieces = list(sentence_pieces(text))
    stems = [language.look_up(word).stem if word else "" for word in text.words]
    words = [stems[numbers.start : numbers.stop] for numbers in map(text.words_in, pieces)]
    return Writing(fingerprint(" ".join(text.words)), tuple(fold(text[piece]) for piece in pieces), words)


def sentence_pieces(essay: AnalysedText) -> Iterator[Extent]:
    """The sentences, with one that runs on cut into equal parts."""
    for sentence in essay.sentences:
        words = essay.words_in(sentence)
        parts = -(-len(words) // _LONGEST_SENTENCE)
        cuts = [essay.word_places[words[len(words) * part // parts]].start for part in range(1, parts)]
        yield from (Extent(*pair) for pair in pairwise([sentence.start, *cuts, sentence.end]))


def _norms(panel: Mapping[Writing, Sequence[Placed]]) -> tuple[np.ndarray, ...]:
    """What the class's essays are usually like, and the level and spread of their sentences' nearness."""
    summaries, tables = [], []
    for essay, placed in panel.items():
        summaries.append(np.hstack([_summary(each, essay.sizes) for each in placed[:_DESCRIBED]]))
        tables.append(_nearness(placed))
    level = np.median([np.average(table, 0, essay.sizes) for table, essay in zip(tables, panel, strict=True)], axis=0)
    spread = np.median([np.abs(table - level).mean(axis=0) for table in tables], axis=0) + 0.01
    return np.append(np.quantile(summaries, (0.2, 0.6), axis=0), np.log(len(panel))), level, spread


def _nearness(spaces: Sequence[Placed]) -> np.ndarray:
    return np.hstack(
        [each for space in spaces for each in (space.votes, unit(space.sentences) @ space.landmarks[:2].T)]
    )


def _summary(essay: Placed, sizes: np.ndarray) -> np.ndarray:
    """How near the essay is to the landmarks and to its nearest classmates, and how well its thirds hold together."""
    thirds = np.array([part.sum(axis=0) for part in np.array_split(essay.sentences, 3)])
    whole = thirds.sum(axis=0)
    together = (unit(thirds) * unit(whole - thirds)).sum(axis=1).min()
    nearest = np.sort(essay.classmates @ unit(whole))[-2]
    return np.hstack([essay.landmarks @ unit(whole), nearest, together, np.average(essay.votes, 0, sizes)])
