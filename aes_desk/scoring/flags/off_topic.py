"""Essays that, as a whole or in part, are about something other than the task and what the class wrote about."""

from collections.abc import Iterator

from aes_desk.scoring.flags.evidence import ClassTexts
from aes_desk.scoring.flags.not_english import mostly_unknown
from aes_desk.support.progress import Progress
from aes_desk.text.aside.rules import OFF_TOPIC
from aes_desk.values.marks import left_out
from aes_desk.values.results import Flag, FlagKind

_ELSEWHERE = "seems to be about something other than what the class wrote about."


def off_topic(texts: ClassTexts, progress: Progress) -> Iterator[tuple[int, Flag]]:
    found = texts.set_aside
    for essay in sorted(found.off_topic | found.partly_off_topic):
        uncounted = left_out(found.marks.get(essay, ()), texts.prompt.decided.get(essay, ()))
        if essay in found.off_topic and not mostly_unknown(texts.own[essay]):
            yield essay, Flag(FlagKind.OFF_TOPIC, f"It {_ELSEWHERE}")
        elif any(mark.label == OFF_TOPIC for mark in uncounted):
            yield essay, Flag(FlagKind.OFF_TOPIC, f"A passage {_ELSEWHERE} The score leaves that passage out.")
        elif essay in found.partly_off_topic and essay not in texts.prompt.decided:
            yield essay, Flag(FlagKind.OFF_TOPIC, f"A passage {_ELSEWHERE}")
