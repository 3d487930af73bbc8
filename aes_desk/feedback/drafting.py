"""Chooses up to two strengths and two next steps for an essay."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from aes_desk.feedback.levels import contradicts
from aes_desk.feedback.wording import criterion_for, worded
from aes_desk.languages.known import TEMPLATES, language_coded
from aes_desk.languages.quoting import Finding, QuotableEssay, shared
from aes_desk.languages.templates import (
    INVENTED_QUOTATION,
    MISSING_POINT,
    POINT_MADE,
    CommentTemplate,
    Templates,
    error_topic,
)
from aes_desk.text.analysed import Extent, analysed
from aes_desk.text.annotation import TITLES, Annotation, PointStatus
from aes_desk.values.essays import NO_TASK, Task
from aes_desk.values.marks import MarkKind, Remark
from aes_desk.values.rubric import Criterion

_OF_EACH = 2
_ON_ERRORS = frozenset(map(error_topic, TITLES))
_FIRST = (INVENTED_QUOTATION, MISSING_POINT, POINT_MADE)

Candidate = tuple[str, Finding]


def quotable(text: str, annotation: Annotation, task: Task) -> QuotableEssay:
    return QuotableEssay(analysed(text), annotation, task, language_coded(annotation.language))


def draft(
    text: str,
    annotation: Annotation,
    *,
    task: Task = NO_TASK,
    criteria: Sequence[Criterion] = (),
    standing: Mapping[str, float] = MappingProxyType({}),
    wordings: Mapping[str, str] = MappingProxyType({}),
    names_points: bool = False,
) -> tuple[Remark, ...]:
    """Strengths first. Rejected marks count for nothing, and an essay with a concern gets no stock phrases.

    `standing` is the essay's score on each criterion by name, from 0 to 1. Praise goes to its best criteria, and next
    steps to its weakest. `names_points` allows a step that gives a key point away, in a draft that a teacher reads.
    """
    essay = quotable(text, annotation, task)
    templates = language_coded(annotation.language).templates
    is_answer = any(map(essay.is_prose, essay.own_sentences)) or essay.points(PointStatus.MADE)
    if essay.of_kind(MarkKind.CONCERN) or not is_answer:
        return ()

    def by_rubric(candidates: Iterable[Candidate], are_strengths: bool) -> list[Candidate]:
        def rank(candidate: Candidate) -> tuple[bool, bool, float]:
            criterion = criterion_for(candidate[0], criteria)
            return (
                candidate[0] not in _FIRST,
                not criterion,
                (-1 if are_strengths else 1) * standing.get(criterion, 0.5),
            )

        return sorted(
            (each for each in candidates if not contradicts(each[0], are_strengths, criteria, standing)), key=rank
        )

    # Full marks say that nothing is missing, as where any three of six points will do.
    has_full_marks = set(standing.values()) == {1}
    on_ideas = {
        name: each for name, each in templates.on_ideas.items() if not (has_full_marks and name == MISSING_POINT)
    }

    def next_steps(essay: QuotableEssay) -> list[Candidate]:
        """One on ideas and one on language, where the essay has both. A wrong or missing fact comes before a slip."""
        ideas, language = by_rubric(_found(essay, on_ideas), False), by_rubric(_on_language(essay, templates), False)
        lead = max(sum(topic in _FIRST for topic, _ in ideas), 1)
        chosen = _varied([*ideas[:lead], *language[:1], *ideas[lead:], *language[1:]], ())
        return sorted(chosen, key=lambda step: not criterion_for(step[0], criteria))

    def strengths(steps: Sequence[Candidate]) -> list[Candidate]:
        return _varied(by_rubric(strengths_in(essay.avoiding(_quoted(steps))).items(), True), steps)

    # Praise for the very sentence that is to be mended would read as a contradiction. The step moves if it can.
    steps = next_steps(essay.avoiding(_quoted(strengths(()))))
    praise = strengths(steps)
    return tuple(
        Remark(
            topic,
            topic in templates.strengths,
            worded(topic, found.quote, wordings),
            found.places,
            found.quote,
            found.label,
        )
        for topic, found in (*praise, *steps)
        if names_points or topic != MISSING_POINT
    )


def strengths_in(essay: QuotableEssay) -> dict[str, Finding]:
    """By topic, all that may be praised."""
    topics = language_coded(essay.annotation.language).templates.strengths
    return {
        topic: found
        for topic, found in _found(essay.avoiding([*essay.spent, *essay.doubted]), topics)
        if not any(map(essay.is_doubted, found.places))
        and (topics[topic].is_opinion or all(map(essay.is_checked, found.places)))
    }


def feedback_json(remarks: Sequence[Remark]) -> dict[str, list[str]]:
    return {
        "strengths": [remark.text for remark in remarks if remark.is_strength],
        "next_steps": [remark.text for remark in remarks if not remark.is_strength],
    }


def _found(essay: QuotableEssay, topics: Mapping[str, CommentTemplate]) -> list[Candidate]:
    """What a classmate also wrote may not be this student's."""
    found = ((name, topic.find(essay)) for name, topic in topics.items())
    return [
        (name, finding)
        for name, finding in found
        if finding and not any(shared(place, each) for place in finding.places for each in essay.classmates_too)
    ]


def _on_language(essay: QuotableEssay, templates: Templates) -> list[Candidate]:
    """A sentence that loses the reader comes first, then habits, matters of style, and slips made once."""
    counts = Counter(mark.label for mark in essay.slips)
    slips = sorted(_found(essay, templates.on_errors), key=lambda candidate: -counts[candidate[1].label])
    habits = sum(counts[found.label] > 1 for _, found in slips)
    ordered = [*slips[:habits], *_found(essay, templates.on_sentences), *slips[habits:]]
    return sorted(ordered, key=lambda candidate: candidate[0] != "split-sentence")


def _quoted(candidates: Iterable[Candidate]) -> list[Extent]:
    """A slip takes up no sentence."""
    return [place for topic, found in candidates if topic not in _ON_ERRORS for place in found.places]


def _varied(candidates: Sequence[Candidate], said: Sequence[Candidate]) -> list[Candidate]:
    """The first few that differ in aspect and in what they quote, from one another and from what is `said`."""
    chosen: list[Candidate] = []
    for candidate in candidates:
        topic, taken = TEMPLATES[candidate[0]], _quoted([*said, *chosen])
        repeats = any(shared(place, other) for place in _quoted([candidate]) for other in taken)
        is_new = all(topic.aspect is not TEMPLATES[other].aspect for other, _ in chosen)
        clashes = any(other in topic.unless for other, _ in (*said, *chosen))
        if is_new and not clashes and not repeats:
            chosen.append(candidate)
    return chosen[:_OF_EACH]
