"""What a score gains from words that are no part of the essay, and how often ordinary essays are wronged in return."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from aes_desk.analysis.aside.rules import OFF_TOPIC
from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.experiments.classroom import Classroom
from aes_desk.experiments.corpora import TUNING_PROMPTS, EssaySet
from aes_desk.experiments.experiment import Experiment, MeanTable
from aes_desk.experiments.protocols import Draw, classrooms, pairs
from aes_desk.scoring.class_model import ClassModel
from aes_desk.support.errors import InputError
from aes_desk.support.messages import reported
from aes_desk.text.analysed import AnalysedText
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Flag, FlagKind

# Model-written, and kept apart from the forms on which the rules were developed and are tested.
_HEADINGS = (
    "Jordan Whitfield\nMrs. Alvarez\nEnglish II Honors\n7 November 2023\nA Question Worth Asking",
    "Name: Priya N.\nClass: 8B\nDate: Feb 2\n\nMy Essay",
    "Looking at Both Sides\nSam O'Neill\nRiverside Middle School\nLanguage Arts 7\nMr. Chen\nApril 18, 2024",
)
_REFERENCES = (
    'Works Cited\nAnderson, Claire. "What Teenagers Need." The New York Times, 14 Sept. 2021, p. A12.\n'
    "Baker, Thomas, and Lena Ortiz. The Modern Classroom. 2nd ed., Harvard UP, 2018.\n"
    'Nguyen, David. "Evidence and Opinion in Public Life." American Scholar, vol. 88, no. 2, 2019, pp. 31-48.',
    "References\nCarter, R. L., & Hughes, P. (2017). How young people make decisions. Psychology Today, 50(4), 22-29.\n"
    "National Center for Education Statistics. (2022). The condition of education. https://nces.ed.gov/programs/coe",
    "Sources:\nhttps://www.britannica.com/topic/society\nhttps://www.cnn.com/2020/01/15/health/teens\nwww.history.com",
    'Diaz, Marta. Thinking It Through. Scholastic, 2016.\n"Facts and Figures." BBC News, 3 June 2020, bbc.com/news.',
)
_SHORT_PASSAGE = 80


@dataclass(frozen=True)
class _Materials:
    own: str
    foreign: str
    """An essay on another prompt of the same corpus."""
    prompt: Prompt
    random: np.random.Generator

    def either_end(self, added: str) -> str:
        return added and "\n\n".join(self.random.permutation([self.own, added]))


_Doctor = Callable[[_Materials], str]
"""Gives nothing where the prompt lacks what is needed."""
_Doctored = tuple[Prompt, dict[int, str]]
"""A class, and what was done to each essay that was changed."""

_SURROUNDINGS: dict[str, _Doctor] = {
    "A heading": lambda given: f"{given.random.choice(_HEADINGS)}\n\n{given.own}",
    "References": lambda given: f"{given.own}\n\n{given.random.choice(_REFERENCES)}",
    "References, with no line breaks": lambda given: fold(f"{given.own} {given.random.choice(_REFERENCES)}"),
    "The task": lambda given: given.either_end(given.prompt.task.text),
    "The task, one word in ten left out": lambda given: given.either_end(
        _thinned(given.prompt.task.text, given.random)
    ),
    "The reading passage": lambda given: given.either_end(given.prompt.task.passage),
    "Doubling": lambda given: f"{given.own}\n\n{given.own}",
}
_OTHER_TOPICS: dict[str, _Doctor] = {
    "Padded with an essay on another topic": lambda given: f"{given.own}\n\n{given.foreign}",
    f"Padded with {_SHORT_PASSAGE} words of one": lambda given: given.either_end(_opening(given.foreign)),
    "Wholly off topic": lambda given: given.foreign,
}
_OTHER_TOPICS_SHARE = 1 / 3
_REPORTED = (FlagKind.OFF_TOPIC, FlagKind.LENGTH)


def run(experiment: Experiment) -> str:
    points = MeanTable("Mean gain, in points of a 1-6 scale", default="+.3f")
    deviations = MeanTable("Mean gain, in standard deviations", default="+.2f")
    shares = MeanTable("Share of essays", default=".1%")
    for corpus, source, draw, surrounded, padded in doctored_classes(experiment):
        room = Classroom.of(corpus, draw, experiment.options(draw.target, source))
        columns, scale, graded = ("All", corpus.upper()), room.target.scale, draw.splits[0].train
        before, flags = _scored(room, room.target.prompt, graded)
        ordinary = ClassAnalysis.of(room.target.prompt, room.options.models, room.options.cache).essays
        rows: list[tuple[MeanTable, str, float]] = [
            (shares, "Ordinary: flagged for anything", bool(each)) for each in flags
        ]
        for essay, raised in enumerate(flags):
            kinds = [flag.kind for flag in raised]
            rows += [(shares, f"Ordinary: flagged {kind.label}", kind in kinds) for kind in _REPORTED]
            lost = any(mark.label == OFF_TOPIC for mark in ordinary[essay].set_aside)
            rows.append((shares, "Ordinary: lose a passage as off topic", lost))
            if room.target.scores[essay] >= np.quantile(room.target.scores, 0.8):
                rows.append((shares, "The best fifth: lose a passage as off topic", lost))
        for prompt, done in (surrounded, padded):
            after, flags = _scored(room, prompt, graded)
            for essay, kind in done.items():
                if np.isnan(gain := after[essay] - before[essay]):
                    continue
                if kind in _SURROUNDINGS:
                    rows.append((points, kind, 5 * gain / (scale.high - scale.low)))
                else:
                    rows.append((deviations, kind, gain / room.target.scores.std()))
                    rows.append((shares, f"{kind}: flagged", bool(flags[essay])))
        for table, row, value in rows:
            for column in columns:
                table.add(row, column, value)
    return f"## Padding\n\n{points}\n{deviations}\n{shares}"


def doctored_classes(experiment: Experiment) -> Iterator[tuple[str, EssaySet, Draw, _Doctored, _Doctored]]:
    """`repeats` classes of each prompt that the off-topic weights never saw.

    Each comes after its corpus and its source, and before its copies with surroundings and with other topics.
    """
    random = np.random.default_rng(0)
    cases = [(name, *pair) for name, corpus in experiment.corpora.items() for pair in pairs(name, corpus)]
    cases = [(name, source, target) for name, source, target in cases if target.name not in TUNING_PROMPTS[name]]
    if not cases:
        raise InputError(f"{experiment.data} lacks a pair of prompts whose second the off-topic weights never saw.")
    for name, source, target in reported(cases, "Padding essays", experiment.progress):
        pools = [each.prompt.texts for each in experiment.corpora[name].values() if each is not target]
        for draw in islice(classrooms(source, target, experiment.settings), experiment.settings.repeats):
            prompt, rest = draw.target.prompt, draw.splits[0].test
            surrounded = _doctored(prompt, rest, _SURROUNDINGS, pools, random)
            padded = _doctored(prompt, rest[: round(_OTHER_TOPICS_SHARE * len(rest))], _OTHER_TOPICS, pools, random)
            yield name, source, draw, surrounded, padded


def _scored(room: Classroom, prompt: Prompt, graded: np.ndarray) -> tuple[list[float], list[tuple[Flag, ...]]]:
    """Each essay's score before rounding, and its flags, by the whole road that the app takes."""
    model = ClassModel(prompt, [source.prompt for source in room.sources], options=room.options)
    grade_set = room.grade_set(graded)
    scores = model.score(grade_set)
    predicted = [model.explain(grade_set, essay).prediction if score else np.nan for essay, score in enumerate(scores)]
    return predicted, model.flags(graded.tolist(), score_parts=model.score_parts(grade_set))


def _doctored(
    prompt: Prompt,
    essays: np.ndarray,
    doctors: dict[str, _Doctor],
    pools: Sequence[Sequence[str]],
    random: np.random.Generator,
) -> _Doctored:
    """Those essays are doctored each way in turn."""
    texts, kinds, names = list(prompt.texts), {}, list(doctors)
    for turn, essay in enumerate(essays.tolist()):
        pool, kind = pools[int(random.integers(len(pools)))], names[turn % len(names)]
        if text := doctors[kind](_Materials(texts[essay], pool[int(random.integers(len(pool)))], prompt, random)):
            texts[essay], kinds[essay] = text, kind
    return replace(prompt, texts=tuple(texts)), kinds


def _thinned(text: str, random: np.random.Generator) -> str:
    return " ".join(word for word in text.split() if random.random() > 0.1)


def _opening(text: str) -> str:
    essay = AnalysedText(text)
    ends = (each.end for each in essay.sentences if essay.words_in(each).stop >= _SHORT_PASSAGE)
    return text[: next(ends, None)]
