"""Chooses up to two strengths and two next steps for an essay."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType

from aes_desk.annotating.comments import next_steps, strengths
from aes_desk.annotating.comments.quoting import Finding, QuotableEssay
from aes_desk.annotating.comments.slips import commonest_slips
from aes_desk.annotating.comments.topics import STRENGTHS, TOPICS, criterion_for, slip_topic, worded
from aes_desk.annotating.results import Annotation
from aes_desk.text.analysed import analysed
from aes_desk.values.marks import MarkKind
from aes_desk.values.remarks import Remark
from aes_desk.values.rubric import Criterion

_OF_EACH = 2

Candidate = tuple[str, Finding]


def draft(
    text: str,
    annotation: Annotation,
    *,
    passage: str = "",
    criteria: Sequence[Criterion] = (),
    wordings: Mapping[str, str] = MappingProxyType({}),
) -> tuple[Remark, ...]:
    """Strengths first. Rejected marks count for nothing, and an essay with a concern gets no stock phrases."""
    essay = QuotableEssay(analysed(text), annotation.marks, annotation.outline, passage)
    if essay.of_kind(MarkKind.CONCERN) or not essay.sentences:
        return ()

    def rubric_first(candidates: Iterable[Candidate]) -> list[Candidate]:
        return sorted(candidates, key=lambda candidate: not criterion_for(candidate[0], criteria))

    ideas = _found(essay, next_steps.FINDERS)
    slips = [(slip_topic(finding.label), finding) for finding in commonest_slips(essay)]
    # One step on ideas and one on language, where the essay has both.
    steps = _varied(rubric_first([*ideas[:1], *slips[:1], *ideas[1:], *slips[1:]]))
    # Praise for the very sentence that is to be mended would read as a contradiction.
    faulted = {place for topic, finding in steps if topic != "say-more" for place in finding.places}
    praise = sorted(_found(essay, strengths.FINDERS), key=lambda candidate: bool(faulted & set(candidate[1].places)))
    return tuple(
        Remark(topic, topic in STRENGTHS, worded(topic, found.quote, wordings), found.places, found.quote, found.label)
        for topic, found in (*_varied(rubric_first(praise)), *steps)
    )


def feedback_json(remarks: Sequence[Remark]) -> dict[str, list[str]]:
    return {
        "strengths": [remark.text for remark in remarks if remark.is_strength],
        "next_steps": [remark.text for remark in remarks if not remark.is_strength],
    }


def _found(essay: QuotableEssay, finders: Mapping[str, strengths.Finder]) -> list[Candidate]:
    return [(topic, finding) for topic, find in finders.items() if (finding := find(essay))]


def _varied(candidates: Iterable[Candidate]) -> list[Candidate]:
    """The first few that differ both in trait and in what they quote."""
    chosen: list[Candidate] = []
    for topic, finding in candidates:
        if all(
            TOPICS[topic].trait is not TOPICS[other].trait and finding.places != was.places for other, was in chosen
        ):
            chosen.append((topic, finding))
    return chosen[:_OF_EACH]
