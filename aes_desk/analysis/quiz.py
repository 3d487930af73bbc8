"""One student's quiz, put together from the analyses of their answers."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aes_desk.analysis.essay import EssayAnalysis
from aes_desk.languages.language import Language
from aes_desk.models.threads import Ahead
from aes_desk.support.messages import Progress, reported
from aes_desk.text.annotation import Annotation
from aes_desk.values.marks import Mark, MarkKind, SharedPassage

if TYPE_CHECKING:
    from aes_desk.analysis.class_analysis import ClassAnalysis


@dataclass(frozen=True)
class QuizAnalysis:
    """It stands where an `EssayAnalysis` would. Each answer keeps its place in `text`, and so do its marks."""

    text: str
    answers: tuple[EssayAnalysis, ...]

    @property
    def language(self) -> Language:
        return self.answers[0].language

    @property
    def concerns(self) -> tuple[Mark, ...]:
        return tuple(mark for answer in self.answers for mark in answer.concerns)

    @property
    def shared(self) -> tuple[SharedPassage, ...]:
        return tuple(passage for answer in self.answers for passage in answer.shared)

    @property
    def annotation(self) -> Annotation:
        return _joined(tuple(answer.annotation for answer in self.answers))

    @property
    def without_points(self) -> "QuizAnalysis":
        return QuizAnalysis(self.text, tuple(answer.without_points for answer in self.answers))

    def with_points(self, annotation: Annotation) -> Annotation:
        return _joined(tuple(map(EssayAnalysis.with_points, self.answers, annotation.answers)))

    def earlier_draft(self, text: str) -> EssayAnalysis:
        return self.answers[0].earlier_draft(text)


def _joined(parts: tuple[Annotation, ...]) -> Annotation:
    marks = tuple(mark for part in parts for mark in part.marks if mark.kind is not MarkKind.ARGUMENT)
    foreign = tuple(place for part in parts for place in part.foreign)
    borrowed = tuple(place for part in parts for place in part.borrowed)
    return Annotation(marks, language=parts[0].language, foreign=foreign, borrowed=borrowed, answers=parts)


Submission = EssayAnalysis | QuizAnalysis


def submissions(texts: Sequence[str], classes: Sequence["ClassAnalysis"], is_quiz: bool) -> Sequence[Submission]:
    """What each student handed in, from the analysis of the class, or of its answers to each question."""
    if not is_quiz:
        return classes[0].essays
    return list(map(QuizAnalysis, texts, zip(*(each.essays for each in classes), strict=True)))


def annotations(handed_in: Collection[Submission], progress: Progress) -> list[Annotation]:
    """The other cores encode the next essays meanwhile."""
    with Ahead(lambda each: [one.encoded for one in each.answers if not one.not_an_essay], handed_in) as encoded:
        return [
            each.annotation for each, _ in zip(reported(handed_in, "Marking essays", progress), encoded, strict=True)
        ]
