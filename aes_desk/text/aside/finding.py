"""All that is set aside in one class, and what is left to score."""

from collections.abc import Mapping
from dataclasses import dataclass

from aes_desk.support.progress import Progress, reported, silent
from aes_desk.text.analysed import AnalysedText
from aes_desk.text.aside import rules
from aes_desk.text.aside.given import Given
from aes_desk.text.aside.topics.evidence import class_evidence
from aes_desk.text.aside.topics.judging import judge, shipped_weights
from aes_desk.text.aside.topics.spaces import Meanings, TopicVectors, shipped_whitening
from aes_desk.text.not_essays import essays_only
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt
from aes_desk.values.marks import Mark, in_reading_order, left_out


@dataclass(frozen=True)
class SetAside:
    """What the machine found, before the teacher's decisions. Essays are known by their index."""

    marks: Mapping[int, tuple[Mark, ...]]
    """In reading order. An essay with none is absent."""
    off_topic: frozenset[int] = frozenset()
    """Essays that are about something else as a whole. They are flagged, and scored as they stand."""
    partly_off_topic: frozenset[int] = frozenset()


def set_aside(
    prompt: Prompt, vectors: TopicVectors | None = None, plain: bool = False, progress: Progress = silent
) -> SetAside:
    """`plain` is for the papers' methods, which read all but the template and the name; topics are then only judged."""
    prompt = essays_only(prompt)
    marks = by_rules(prompt, plain, progress).marks
    rest = [AnalysedText(rules.blanked(text, marks.get(essay, ()))) for essay, text in enumerate(prompt.texts)]
    meanings = vectors and Meanings(vectors, shipped_whitening())
    evidence = class_evidence(rest, f"{prompt.task}\n{prompt.passage}", meanings, progress)
    weights = shipped_weights(has_encoder=vectors is not None)
    verdicts = {essay: judge(each, weights) for essay, each in evidence}
    partly = frozenset(essay for essay, verdict in verdicts.items() if verdict.passages or verdict.has_doubtful_passage)
    for essay in () if plain else partly:
        taken = list(marks.get(essay, ()))
        # A later passage may lie on both sides of an earlier one.
        for extent, confidence in verdicts[essay].passages:
            taken += rules.marks_in(rest[essay], extent, rules.OFF_TOPIC, taken, round(confidence, 3))
        marks = {**marks, essay: in_reading_order(taken)} if taken else marks
    return SetAside(marks, frozenset(essay for essay, verdict in verdicts.items() if verdict.is_off_topic), partly)


def by_rules(prompt: Prompt, plain: bool = False, progress: Progress = silent) -> SetAside:
    """All but what is off topic, which takes longer to find."""
    given, chosen = Given(prompt), rules.PLAIN_RULES if plain else rules.RULES
    marks = {}
    for essay, text in enumerate(reported(prompt.texts, "Finding headings and references", progress)):
        found = rules.by_rules(text, prompt.names[essay] if prompt.names else "", given, chosen)
        if found := rules.leaving_something(text, found, given):
            marks[essay] = in_reading_order(found)
    return SetAside(marks)


def own_writing(prompt: Prompt, found: SetAside) -> Prompt:
    """The prompt with each text folded to one line of what counts. What is no essay is blank."""

    def own(essay: int, text: str) -> str:
        return fold(rules.blanked(text, left_out(found.marks.get(essay, ()), prompt.decided.get(essay, ()))))

    texts = tuple(own(essay, text) for essay, text in enumerate(essays_only(prompt).texts))
    return Prompt(texts, prompt.task, prompt.passage)
