"""Everything that the window and the command line ask about one class, whatever the method."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import takewhile
from typing import TypeVar

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.embedding import ReadAhead
from aes_desk.languages.known import are_foreign
from aes_desk.scoring.agreement.advice import (
    FEWEST_GRADES,
    caution,
    cautioned,
    describe_foreign_sources,
    missing_grades,
)
from aes_desk.scoring.evidence.key_points import PointSum
from aes_desk.scoring.fitted import Fitted
from aes_desk.scoring.flags import text_flags, with_doubts
from aes_desk.scoring.interface import GradeSet, Options
from aes_desk.scoring.methods import DEFAULT_METHOD, METHODS, analyse, prepare
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import Progress, silent
from aes_desk.text.tokens import WORD, grading_order
from aes_desk.values.essays import Prompt
from aes_desk.values.results import Advice, Assessment, Explanation, Flag, MachineScore, ScoreParts, Surprise

_T = TypeVar("_T")

_SUMMED = "Grade a few, to check the sum. The score adds up the key points’ marks, so it needs no grades."
_REMEMBERED_FITS = 8


class _Written:
    """The essays that have words in them, in an order that does not depend on the order of rows."""

    def __init__(self, whole: ClassAnalysis) -> None:
        texts = whole.texts
        self.essays = [essay for essay in grading_order(texts) if WORD.search(texts[essay])]
        self.place = {essay: place for place, essay in enumerate(self.essays)}
        self.analysis = whole.only(self.essays)

    def grades(self, grades: Mapping[int, float]) -> dict[int, float]:
        """An empty essay's grade stands, but it teaches nothing and is no evidence of agreement."""
        return dict(sorted((self.place[essay], grade) for essay, grade in grades.items() if essay in self.place))


class ClassModel:
    """The slow analysis happens once, here; one instance serves every criterion. Use it from one thread at a time."""

    def __init__(
        self,
        target: Prompt,
        sources: Sequence[Prompt] = (),
        method: str = DEFAULT_METHOD,
        options: Options | None = None,
        progress: Progress = silent,
    ) -> None:
        self._method, options = method, options or Options()
        with ReadAhead(options.cache) as read_ahead:
            read = partial(analyse, method=method, options=options, progress=progress, read_ahead=read_ahead)
            self.analysis = read(target)
            language = self.analysis.language
            foreign = [are_foreign(source.texts, language) for source in sources]
            self._unused = describe_foreign_sources(sum(foreign), language.name)
            # One in another language keeps its place, so that the others' figures do, but has nothing to teach.
            alike = (Prompt(()) if is_foreign else source for source, is_foreign in zip(sources, foreign, strict=True))
            earlier = (read(replace(source, language=language.code), is_source=True) for source in alike)
            self._class, self._sources = _Written(self.analysis), list(map(_Written, earlier))
            written = [source.analysis for source in self._sources]
            can_score = self._class.essays and language.has_spaces
            # The search for concerns is mostly Python, which has its turn while the encoder has the other cores.
            for essay in takewhile(lambda _: read_ahead.is_under_way, self.analysis.essays):
                progress("Looking for concerns", 0, 0)
                _ = essay.concerns
            self._scorer = prepare(method, self._class.analysis, written, options, progress) if can_score else None
        self._text_flags: list[tuple[Flag, ...]] = []
        self._fits: list[Fitted] = []
        self.models = options.models

    def assess(self, grade_set: GradeSet, progress: Progress = silent) -> Assessment:
        found = self._assess(self._own(grade_set), len(grade_set.penalties & self._class.place.keys()), progress)
        held_out = found.held_out and {self._class.essays[place]: level for place, level in found.held_out.items()}
        found = replace(found, graded=len(grade_set.grades), held_out=held_out, sentence=found.sentence + self._unused)
        return cautioned(found, self._caution) if self._caution else found

    def score(self, grade_set: GradeSet, progress: Progress = silent) -> list[MachineScore | None]:
        """A score for every essay but the empty ones."""
        return self._by_essay(self._fitted(self._own(grade_set), progress).scores())

    def is_like_overall(self, grade_set: GradeSet) -> bool:
        """Whether this criterion's scores are only the overall score under another name."""
        return self._fitted(self._own(grade_set), silent).fit.is_like_overall

    def score_parts(self, grade_set: GradeSet) -> list[ScoreParts | None]:
        """None for an empty essay, and for all under a method that cannot tell quality from length."""
        return self._by_essay(self._fitted(self._own(grade_set), silent).fit.score_parts())

    def flags(
        self, graded: Collection[int], progress: Progress = silent, score_parts: Sequence[ScoreParts | None] = ()
    ) -> list[tuple[Flag, ...]]:
        self._text_flags = self._text_flags or text_flags(self.analysis, progress)
        return with_doubts(self._text_flags, self.analysis, graded, score_parts)

    def explain(self, grade_set: GradeSet, essay: int) -> Explanation:
        if essay not in self._class.place:
            raise ScoringError("This essay is empty, so the machine gives it no score. Grade it yourself.")
        fitted, place = self._fitted(self._own(grade_set), silent), self._class.place[essay]
        predicted = fitted.fit.predicted
        return Explanation(float(predicted[place]), float(predicted.mean()), fitted.fit.contributions(place))

    def surprises(self, grade_set: GradeSet) -> list[Surprise]:
        """The teacher's grades that lie furthest from what their other grades predict, most surprising first."""
        own = self._own(grade_set)
        if missing_grades(own.grades.values()):
            return []
        return [
            replace(found, essay=self._class.essays[found.essay]) for found in self._fitted(own, silent).surprises()
        ]

    def _assess(self, own: GradeSet, unlearned: int, progress: Progress) -> Assessment:
        needed, rho_note = missing_grades(own.grades.values()), self._why_no_rho(own)
        waiting = Assessment(len(own.grades), Advice.NEEDS_GRADES, needed or "", rho_note=rho_note)
        if needed and not self._has_evidence(own) and self.analysis.language.has_spaces:
            return waiting
        try:
            fitted = self._fitted(own, progress)
        except ScoringError as error:
            return replace(waiting, sentence=str(error))
        if needed:
            return replace(waiting, can_score=True, sentence=_SUMMED if self._sums_points(own) else needed)
        found = fitted.assessment(unlearned)
        return replace(found, rho_note=found.rho_note or rho_note)

    def _by_essay(self, by_place: Sequence[_T]) -> list[_T | None]:
        known = dict(zip(self._class.essays, by_place, strict=False))
        return [known.get(essay) for essay in range(len(self.analysis.essays))]

    @cached_property
    def _caution(self) -> str:
        return caution(self._class.analysis)

    def _own(self, grade_set: GradeSet) -> GradeSet:
        earned = {essay: grade for essay, grade in grade_set.grades.items() if essay not in grade_set.penalties}
        sources = tuple(
            replace(given, grades=source.grades(given.grades))
            for source, given in zip(self._sources, grade_set.sources, strict=False)
        )
        own = replace(grade_set, grades=self._class.grades(earned), sources=sources, penalties=frozenset(), others=())
        others = map(self._own, grade_set.others if self._method == DEFAULT_METHOD else ())
        return replace(own, others=tuple(each for each in others if _can_teach(each.grades)))

    def _sums_points(self, own: GradeSet) -> bool:
        """A criterion for language or organisation is learned as ever."""
        task = self.analysis.task
        return task.sums_points and bool(task.key_points) and own.trait.is_of_content

    def _has_evidence(self, own: GradeSet) -> bool:
        """Some grades, in the class or the source, tell better essays from worse, or none is needed."""
        return (
            self._sums_points(own) or _can_teach(own.grades) or any(_can_teach(source.grades) for source in own.sources)
        )

    def _why_no_rho(self, own: GradeSet) -> str:
        if self._sums_points(own):
            return "There is no ρ, as the score is the sum of the key points’ marks."
        if not METHODS[self._method].has_rho:
            return "This method has no ρ."
        if not any(source.grades for source in own.sources):
            return "There is no ρ without graded work on an earlier prompt."
        if not any(_can_teach(source.grades) for source in own.sources):
            return "There is no ρ: the earlier prompt has too few different grades to learn from."
        return f"ρ appears once you have given {FEWEST_GRADES} grades that are not all the same."

    def _fitted(self, own: GradeSet, progress: Progress) -> Fitted:
        if known := next((fitted for fitted in self._fits if fitted.grade_set == own), None):
            return known
        if not (language := self.analysis.language).has_spaces:
            cause = f"AES Desk cannot score {language.name}, as it is written without spaces."
            raise ScoringError(f"{cause} Grade each essay yourself.")
        if self._scorer is None:
            raise ScoringError("No essay in the class has any text. Import the essays again, choosing their column.")
        if not self._has_evidence(own):
            cause = "There are too few grades to learn from" if len(own.grades) < 3 else "All the grades are the same"
            raise ScoringError(
                f"{cause}. Grade 3 or more essays, stronger and weaker ones; 10 is better.{self._unused}"
            )
        fit = PointSum(self._class.analysis, own) if self._sums_points(own) else self._scorer.fit(own, progress)
        self._fits = [Fitted(fit, own, progress), *self._fits][:_REMEMBERED_FITS]
        return self._fits[0]


def _can_teach(grades: Mapping[int, float]) -> bool:
    return len(grades) >= 3 and len(set(grades.values())) > 1
