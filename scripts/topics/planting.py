"""Classes in which some essays are padded with, or replaced by, writing on another prompt."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from aes_desk.analysis.aside.topics.evidence import EssayEvidence, class_evidence
from aes_desk.analysis.aside.topics.spaces import Meanings
from aes_desk.experiments.corpora import EssaySet
from aes_desk.languages.english.language import ENGLISH
from aes_desk.text.analysed import AnalysedText, Extent
from aes_desk.text.tokens import fold

_CLASSES = (
    (80, 0.15),
    (60, 0.3),
    (40, 0.5),
    (30, 0.8),
    (30, 0.3),
    (25, 0.15),
    (20, 0.3),
    (12, 0.3),
    (8, 0.3),
    (5, 0.3),
)
"""The size of each class that is drawn from a prompt, and the share of it that is doctored."""
_LONGEST = (70, 130, 200, 300, 10_000, 10_000, 10_000)
"""The essays of some classes are cut to so many words, as younger students would write them."""
_USUAL_CLASS = 32
_NO_ESSAYS = Path(__file__).with_name("padding.txt").read_text(encoding="utf-8").splitlines()
"""Model-written paragraphs of the kinds that get pasted or typed to fill a page."""
_ONE_TOPIC = {"benefits-of-a-good-attitude", "positive-attitudes"}


def planted(
    essays: EssaySet,
    sets: Sequence[EssaySet],
    meanings: Meanings | None,
    random: np.random.Generator,
    replaced: float = 0.2,
) -> Iterator[tuple[EssayEvidence, np.ndarray]]:
    """Each essay of a class of each size, with which of its sentences come from the other `sets`.

    Of the doctored essays, the share `replaced` are wholly foreign.
    """
    for size, share in (each for each in _CLASSES if each[0] <= 1.5 * len(essays)):
        stretches, given = doctored_class(essays, sets, size, share, replaced, random)
        texts = [AnalysedText("".join(text for text, _ in each)) for each in stretches]
        for index, evidence in class_evidence(texts, given, meanings, ENGLISH):
            is_foreign = np.concatenate([[foreign] * len(text) for text, foreign in stretches[index] if text])
            yield evidence, is_foreign[[sum(each) // 2 for each in evidence.sentences]]


def untouched(essays: EssaySet, meanings: Meanings | None) -> Iterator[EssayEvidence]:
    """Every essay as it was written, in classes of a usual size, once with the task and once without."""
    for members in np.array_split(np.arange(len(essays)), max(len(essays) // _USUAL_CLASS, 1)):
        texts = [AnalysedText(essays.prompt.texts[member]) for member in members]
        for given in (given_to(essays), ""):
            yield from (evidence for _, evidence in class_evidence(texts, given, meanings, ENGLISH))


_Stretches = list[tuple[str, bool]]
"""The parts of an essay in order, each with whether it is foreign."""


def doctored_class(
    essays: EssaySet, sets: Sequence[EssaySet], size: int, share: float, replaced: float, random: np.random.Generator
) -> tuple[list[_Stretches], str]:
    """Its essays, and its task and passage."""
    others = [each for each in sets if each.name != essays.name and {each.name, essays.name} != _ONE_TOPIC]
    second, *others = (others[at] for at in random.permutation(len(others)))
    texts, given = list(random.permutation(np.array(essays.prompt.texts, dtype=object))[:size]), given_to(essays)
    has_task, taking = random.random() < 0.6, 0
    if random.random() < 0.2:
        # A choice of two topics. Only a task can vouch for one that few take up.
        taking = min(random.integers(1, size // 2 + 1) if has_task else size // 3, len(second))
        texts[:taking], given = (
            random.choice(second.prompt.texts, taking, replace=False),
            f"{given}\n{given_to(second)}",
        )
    # Padding may all come from one place, or be on prompts like the class's own, or on any, or be no essay at all.
    alike = [each for each in others if each.scale == essays.scale] or others
    pools = [each.prompt.texts for each in (others[:1], alike, alike, others)[random.integers(4)]]
    longest, is_flat, stretches = random.choice(_LONGEST), random.random() < 0.35, []
    shorten = _cut if random.random() < 0.3 else partial(_condensed, random=random)
    patched = random.choice([0.03, 0.03, 0.3, 1])
    for at, text in enumerate(texts):
        text = _patchwork(essays.prompt.texts, random) if at >= taking and random.random() < patched else text
        own = shorten(fold(text) if is_flat else text, longest)
        gap = " " if is_flat or random.random() < 0.4 else "\n\n"
        pool = _NO_ESSAYS if random.random() < 0.15 else pools[random.integers(len(pools))]
        stretches.append(_doctored(own, pool, gap, replaced, random) if random.random() < share else [(own, False)])
    return stretches, given if has_task else ""


def _patchwork(texts: Sequence[str], random: np.random.Generator) -> str:
    """Each part by another writer on the one prompt, so that a change of voice is not taken for a change of topic."""
    parts, paragraphs = random.integers(2, 6), []
    for part, text in enumerate(AnalysedText(texts[at]) for at in random.permutation(len(texts))[:parts]):
        if chosen := text.sentences[len(text.sentences) * part // parts : len(text.sentences) * (part + 1) // parts]:
            paragraphs.append(text[Extent(chosen[0].start, chosen[-1].end)])
    return "\n\n".join(paragraphs)


def given_to(essays: EssaySet) -> str:
    """ELLIPSE comes without its tasks, so a prompt's name stands for one."""
    task = essays.prompt.task.text or f"Write an essay about {essays.name.replace('-', ' ')}."
    return f"{task}\n{essays.prompt.task.passage}"


def _cut(text: str, words: int) -> str:
    essay = AnalysedText(text)
    ends = (end for start, end in essay.sentences if essay.words_in(Extent(start, end)).stop > words)
    return text[: next(ends, None)]


def _condensed(text: str, words: int, random: np.random.Generator) -> str:
    """Without the sentences that most repeat others. A fluent writer makes many points, and says each once."""
    essay = AnalysedText(text)
    numbers = list(map(essay.words_in, essay.sentences))
    stems = [ENGLISH.content_stems(essay.words[each.start : each.stop]) for each in numbers]
    kept, said, left = [], set[str](), list(range(len(stems)))
    while left and sum(len(numbers[at]) for at in kept) < words:
        kept.append(min(left, key=lambda at: (len(stems[at] & said) + 1) / (len(stems[at]) + 1) * random.uniform(1, 2)))
        left.remove(kept[-1])
        said |= stems[kept[-1]]
    starts = [0, *(start for start, _ in essay.sentences[1:]), None]
    return "".join(text[starts[at] : starts[at + 1]] for at in sorted(kept)) or text


def _doctored(own: str, pool: Sequence[str], gap: str, replaced: float, random: np.random.Generator) -> _Stretches:
    def foreign(whole_chance: float) -> str:
        text = pool[random.integers(len(pool))]
        if random.random() > whole_chance and (sentences := AnalysedText(text).sentences):
            first = random.integers(max(len(sentences) - 3, 1))
            text = text[sentences[first].start : sentences[first : first + random.integers(3, 10)][-1].end]
        text = _condensed(text, random.integers(50, 200), random) if random.random() < 0.25 else text
        return text if gap.strip(" ") else fold(text)

    if random.random() < replaced:
        return [(_cut(foreign(1), 2 * len(own.split())), True)]
    starts = [start for start, _ in AnalysedText(own).sentences]
    at = random.choice([len(own), 0, random.choice(starts or [0])], p=[0.55, 0.2, 0.25])
    stretches = [(own[:at] + gap, False), (foreign(0.4), True), (gap + own[at:], False)]
    return [*stretches, (gap + foreign(0), True)] if at < len(own) / 2 and random.random() < 0.15 else stretches
