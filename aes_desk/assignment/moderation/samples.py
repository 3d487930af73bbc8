"""Which essays go to a second marker."""

import random
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from aes_desk.assignment.cascade import not_essays_of
from aes_desk.assignment.scoring.concerns import concerns
from aes_desk.storage.state import ProjectState, SecondMarking, in_use, penalised
from aes_desk.support.errors import InputError

USUAL_SIZE = 15


@dataclass(frozen=True)
class BlindSample:
    state: ProjectState
    """All that the colleague gets. Each essay's id is its code."""
    markings: Mapping[tuple[int, str], SecondMarking]
    """What the teacher's project keeps, to know the grades when they come back."""


def sendable(state: ProjectState, among: Collection[int]) -> list[int]:
    """A text that may tell of harm goes to nobody by way of a sample."""
    unfit, unread = {*penalised(state.grades), *concerns(state)}, not_essays_of(state)
    written = (key for key, essay in state.essays.items() if essay.pages or (essay.text and key not in unread))
    return [key for key in written if key in among and key not in unfit]


def drawn(state: ProjectState, among: Collection[int], count: int, including: int | None = None) -> list[int]:
    """In random order. Those that were never sent come first, and of those the graded, which alone show agreement."""
    if including is not None and not sendable(state, [including]):
        raise InputError("This essay has a concern or a penalty, or is no essay, so it cannot go in a sample.")
    sent = {key: each for (key, _), each in state.second_markings.items() if not each.of_earlier_text}
    keys = [key for key in sendable(state, among) if key != including and not (key in sent and sent[key].returned_at)]
    random.shuffle(keys)
    keys.sort(key=lambda key: (any((key, on) not in state.grades for on in in_use(state.criteria)), key in sent))
    if not (keys := ([] if including is None else [including]) + keys):
        raise InputError("There is no essay to send that has not already been second-marked.")
    return random.sample(keys[:count], min(count, len(keys)))
