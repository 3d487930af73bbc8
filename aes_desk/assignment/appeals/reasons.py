"""Why an essay has its score: the rubric's words, what was found in the essay, and the teacher's grades around it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from aes_desk.assignment.cascade import not_essays_of
from aes_desk.assignment.commenting.marks import decided
from aes_desk.assignment.key_points import task_of
from aes_desk.assignment.quiz import answers_to, findings_on
from aes_desk.languages.citing import IN_PASSAGE, NOT_IN_PASSAGE
from aes_desk.languages.known import aspects_of, language_coded
from aes_desk.languages.templates import Aspect
from aes_desk.scoring.criteria import EVIDENCE_GROUP, scored_from
from aes_desk.storage.state import ProjectState, penalised, question_of
from aes_desk.support.messages import counted
from aes_desk.text.analysed import Extent, blanked
from aes_desk.text.annotation import ELEMENTS, SURE, TITLES, Annotation, PointStatus, repeats, stretches
from aes_desk.text.quiz import answer_places, without_headings
from aes_desk.values.marks import Mark, MarkKind, MarkStatus
from aes_desk.values.results import Explanation
from aes_desk.values.rubric import Criterion

_POINTS, _QUOTATIONS, _PARAGRAPHS, _LENGTH = "points", "quotations", "paragraphs", "length"
_MECHANICS = ("spelling", "homophone", "apostrophe", "capital", "punctuation")
_SOUGHT: Mapping[Aspect, Collection[str]] = {
    Aspect.POSITION: ("position",),
    Aspect.ARGUMENT: ("position", "claim", "counterclaim", "rebuttal"),
    Aspect.OTHER_SIDE: ("counterclaim", "rebuttal"),
    Aspect.SUPPORT: ("evidence", _QUOTATIONS),
    Aspect.SOURCES: ("evidence", _QUOTATIONS),
    Aspect.ANALYSIS: ("claim", "evidence", _POINTS),
    Aspect.MEANING: ("position", "claim", _POINTS),
    Aspect.ORGANISATION: ("lead", "conclusion", _PARAGRAPHS),
    Aspect.INTRODUCTION: ("lead", "position"),
    Aspect.CONCLUSION: ("conclusion",),
    Aspect.SENTENCES: ("run-on", "fragment"),
    Aspect.GRAMMAR: TITLES.keys() - _MECHANICS,
    Aspect.CONVENTIONS: TITLES,
    Aspect.LANGUAGE: TITLES,
}
"""The labels of the marks that bear on each side of writing. None bears on the others."""
_OF_THE_WHOLE = (*ELEMENTS[1:], _POINTS, _QUOTATIONS, *TITLES, _LENGTH)
_TOPICS = {"lead": "Opening", "claim": "Claims"}
_VERDICTS = {PointStatus.MADE: "Made", PointStatus.MISSING: "Not found"}
UNCLEAR = "Unclear"
_MOST_EXAMPLES, _MOST_KINDS_OF_SLIP, _MOST_WORDS = 2, 3, 24
_CONFIRMED = "confirmed by the teacher"


@dataclass(frozen=True)
class Observation:
    topic: str
    verdict: str
    """It has none of the essay's words, so it may stand beside a classmate's."""
    examples: Sequence[str] = ()


def observations(
    state: ProjectState, key: int, criterion: int, annotation: Annotation, text: str = ""
) -> list[Observation]:
    """What bears on the criterion with this key. `text` is the essay as it is shown, where names are hidden."""
    aspects = () if criterion in state.setup.questions else aspects_of(state.criteria[criterion].criterion)
    whole = (_POINTS, _QUOTATIONS) if criterion in state.setup.questions else _OF_THE_WHOLE
    sought = {label for aspect in aspects for label in _SOUGHT.get(aspect, ())} if aspects else set(whole)
    essay = _MarkedEssay(state, key, question_of(state, criterion), annotation, text or state.essays[key].text)
    return [
        *(essay.key_points() if _POINTS in sought else ()),
        *essay.argument([element for element in ELEMENTS if element in sought]),
        *(essay.quotations() if _QUOTATIONS in sought else ()),
        *essay.slips(sought & TITLES.keys()),
        *essay.extent(sought),
    ]


class _MarkedEssay:
    """An essay or one answer, without the marks that the teacher rejected."""

    def __init__(self, state: ProjectState, key: int, question: int, annotation: Annotation, text: str) -> None:
        self._annotation = annotation = decided(state, key, annotation)
        self._text, self._task = text, task_of(state, question)
        self._points = findings_on(state, annotation, question) or ()
        places = dict(zip(state.setup.questions, answer_places(state.essays[key].text), strict=False))
        self._place = places.get(question, Extent(0, len(text)))
        own = [mark for mark in annotation.marks if mark.overlaps(*self._place)]
        self._marks = [mark for mark in own if mark.status is not MarkStatus.REJECTED]
        self._rejected = {mark.label for mark in own if mark.status is MarkStatus.REJECTED}
        self._unquotable = [mark for mark in own if mark.kind in (MarkKind.CONCERN, MarkKind.SHARED)]

    def key_points(self) -> Iterator[Observation]:
        for point, found in zip(self._task.key_points, self._points, strict=False):
            verdict = _VERDICTS.get(found.status, UNCLEAR) + f", {_CONFIRMED}" * found.is_teachers
            # The teacher's tick does not say which sentence makes it.
            place = found.place if found.status is PointStatus.MADE and not found.is_teachers else None
            yield Observation(point.text, verdict, self._quoted([Mark(MarkKind.POINT, "", *place)] if place else []))

    def argument(self, elements: Sequence[str]) -> Iterator[Observation]:
        if not (outline := self._annotation.outline):
            return
        for element in elements:
            own = [mark for mark in self._of(MarkKind.ARGUMENT) if mark.label == element]
            sure = [mark for mark in own if mark.confidence >= SURE or mark.status is MarkStatus.ACCEPTED]
            if sure or (own and element in outline.has):
                count = 0 if element in self._rejected else outline.has.get(element, 0)
                verdict = f"Found in {count} places" if count > 1 and element in ("claim", "evidence") else "Found"
            else:
                verdict = "Not found" if element in outline.lacks else UNCLEAR
            best = sorted(stretches(self._text, sure), key=lambda mark: -mark.confidence)
            yield Observation(_TOPICS.get(element, element.capitalize()), verdict, self._quoted(best))

    def quotations(self) -> Iterator[Observation]:
        for label, topic in (
            (IN_PASSAGE, "Quotations from the passage"),
            (NOT_IN_PASSAGE, "Quotations not traced to it"),
        ):
            marks = [mark for mark in self._of(MarkKind.QUOTATION) if mark.label == label]
            if marks or (label == IN_PASSAGE and self._task.passage.strip()):
                yield Observation(topic, f"{len(marks) or 'None'} found", self._quoted(marks))

    def slips(self, labels: Collection[str]) -> Iterator[Observation]:
        marks = [mark for mark in self._of(MarkKind.LANGUAGE) if mark.label in labels]
        examples = []
        for repeat in repeats(self._text, marks)[:_MOST_KINDS_OF_SLIP]:
            examples.append(f"{repeat}: {', '.join(self._quoted(repeat.marks))}".removesuffix(": "))
        if marks or (labels and not language_coded(self._annotation.language).unmarked):
            yield Observation("Possible slips", f"{len(marks) or 'None'} found", examples)

    def extent(self, sought: Collection[str]) -> Iterator[Observation]:
        text = without_headings(self._text)
        whole, own = (each[slice(*self._place)] for each in (text, blanked(text, self._of(MarkKind.SET_ASIDE))))
        if _PARAGRAPHS in sought:
            yield Observation("Paragraphs", str(sum(bool(line.strip()) for line in own.splitlines())))
        if _LENGTH in sought:
            words, aside = len(own.split()), len(whole.split()) - len(own.split())
            yield Observation(
                "Length", counted(words, "word"), [f"Besides {counted(aside, 'word')} set aside"] * (aside > 0)
            )

    def _of(self, kind: MarkKind) -> list[Mark]:
        return [mark for mark in self._marks if mark.kind is kind]

    def _quoted(self, marks: Sequence[Mark]) -> list[str]:
        def quote(mark: Mark) -> str:
            words = self._text[mark.start : mark.end].split()
            said = " ".join(words[:_MOST_WORDS])
            said = f"{said.rstrip('.,;:')}…" if len(words) > _MOST_WORDS else said
            mended = f" for “{mark.suggestion}”" * bool(mark.suggestion and mark.kind is MarkKind.LANGUAGE)
            return f"“{said}”{mended}" + f" ({_CONFIRMED})" * (mark.status is MarkStatus.ACCEPTED)

        fit = (mark for mark in marks if not any(each.overlaps(mark.start, mark.end) for each in self._unquotable))
        return list(dict.fromkeys(map(quote, fit)))[:_MOST_EXAMPLES]


@dataclass(frozen=True)
class Neighbour:
    relation: str
    essay: int
    grade: float


def neighbours(state: ProjectState, key: int, criterion: int, score: float) -> list[Neighbour]:
    """The teacher's nearest grade above `score`, the same grade, and the nearest below, as far as there are any.

    At each, the essay nearest in length, so that what differs is the writing.
    """
    if not state.essays[key].text:
        return []
    unfit, by_level = {key, *penalised(state.grades), *not_essays_of(state)}, dict[float, list[int]]()
    for (essay, on), grade in state.grades.items():
        if on == criterion and essay not in unfit and state.essays[essay].text:
            by_level.setdefault(grade.value, []).append(essay)
    texts = answers_to(state, criterion)
    levels = {
        "Just above": min((level for level in by_level if level > score), default=None),
        "Same grade": score if score in by_level else None,
        "Just below": max((level for level in by_level if level < score), default=None),
    }
    return [
        Neighbour(relation, min(by_level[level], key=lambda other: abs(len(texts[other]) - len(texts[key]))), level)
        for relation, level in levels.items()
        if level is not None
    ]


def rubric_words(criterion: Criterion, score: float) -> list[tuple[str, str]]:
    """What the rubric asks for at this level and at the next, each with its grades. It is no claim about the essay."""
    bands = [band for band in reversed(criterion.bands()) if band.high >= score]
    return [(band.grades, band.description) for band in bands[: 2 if bands and bands[0].low <= score else 1]]


_MOST_INFLUENCES, _NOTICEABLE_LEVELS = 2, 0.1


def influences(explanation: Explanation, criterion: Criterion) -> str:
    """What moved the machine most, in words. Its weights would read as marks given and taken, which they are not."""
    if explanation.start and criterion.scale.snap(explanation.prediction) == explanation.typical:
        return f"The machine started from {explanation.start.lower()}, and left it as it was."
    parts, least = explanation.contributions, _NOTICEABLE_LEVELS * criterion.scale.step
    sentences = []
    for verb, sign in (("raised", 1), ("lowered", -1)):
        names = sorted((name for name in parts if sign * parts[name] >= least), key=lambda name: -sign * parts[name])
        if names:
            words = (scored_from(criterion) if name == EVIDENCE_GROUP else name.lower() for name in names)
            sentences.append(f"What {verb} it most: {'; '.join(islice(words, _MOST_INFLUENCES))}.")
    start = f"The machine started from {explanation.start.lower() or 'a typical essay in this class'}."
    return " ".join([start, *sentences])
