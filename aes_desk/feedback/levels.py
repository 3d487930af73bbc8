"""Which stock remarks can stand beside an essay's scores. A sheet that said both would contradict itself."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from aes_desk.feedback.wording import criterion_for, worded
from aes_desk.languages.known import TEMPLATES, aspects_in, aspects_of
from aes_desk.languages.templates import MISSING_POINT, Aspect
from aes_desk.values.marks import Mark, MarkKind, Remark
from aes_desk.values.rubric import Criterion

Standing = Mapping[str, float]
"""One essay's score on each criterion by name, from 0 to 1."""

_MIDDLE = 0.5
_SAYS_THERE_IS_NONE = ("add-position", "add-claim", "add-evidence", "add-counterclaim", "add-conclusion")
_SAYS_IT_IS_HALF_DONE = ("add-rebuttal",)


def contradicts(topic: str, is_strength: bool, criteria: Sequence[Criterion], standings: Standing) -> bool:
    """Whether a remark on this topic says the opposite of a score, or of the words that describe its level."""
    if topic not in TEMPLATES:
        return False
    aspect, heading = TEMPLATES[topic].aspect, criterion_for(topic, criteria)
    for criterion in (each for each in criteria if each.name in standings):
        meaning = _meaning(criterion, standing := standings[criterion.name])
        # Nearly every descriptor speaks of ideas.
        is_mentioned = aspect is not Aspect.MEANING and aspect in aspects_in(meaning)
        bears = is_mentioned or criterion.name == heading
        if is_strength:
            clashes = bears and standing <= (_MIDDLE if meaning else 0)
        else:
            bears = bears and (is_mentioned or bool(meaning) or aspect in aspects_of(criterion))
            clashes = bears and _step_clashes(topic, standing, bool(meaning), is_mentioned)
        if clashes:
            return True
    return False


@lru_cache(maxsize=1024)
def _meaning(criterion: Criterion, standing: float) -> str:
    described = zip(criterion.scale.levels, criterion.descriptions, strict=False)
    return next((text for level, text in described if criterion.standing(level) == standing), "")


def _step_clashes(topic: str, standing: float, is_described: bool, is_mentioned: bool) -> bool:
    says_it_lacks = topic.startswith("add-") and topic != MISSING_POINT
    if not is_described:
        return says_it_lacks and standing == 1
    if topic in _SAYS_THERE_IS_NONE and is_mentioned:
        return standing > 0
    if topic in _SAYS_IT_IS_HALF_DONE and standing == 0:
        return True
    return standing > _MIDDLE if says_it_lacks else standing == 1


def is_denied(mark: Mark, criteria: Sequence[Criterion], standings: Standing) -> bool:
    """A margin's "Your counterclaim" only says that there is one, which none but the lowest level denies."""
    lowest = {name: standing for name, standing in standings.items() if standing == 0}
    described = [criterion for criterion in criteria if criterion.name not in lowest or criterion.descriptions]
    return mark.kind is MarkKind.ARGUMENT and contradicts(mark.label, True, described, lowest)


def in_keeping(
    remarks: Iterable[Remark], criteria: Sequence[Criterion], standings: Standing, wordings: Mapping[str, str]
) -> tuple[Remark, ...]:
    """A score can change after the remarks were approved. It stands, and so does what the teacher wrote by hand."""
    return tuple(
        remark
        for remark in remarks
        if not contradicts(remark.topic, remark.is_strength, criteria, standings)
        or remark.text != worded(remark.topic, remark.quote, wordings)
    )
