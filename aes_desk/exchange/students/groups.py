"""Who else gets the grade of an essay that a group handed in."""

from collections.abc import Sequence
from dataclasses import dataclass

from aes_desk.exchange.students.names import name_words
from aes_desk.exchange.students.outcome import Matching
from aes_desk.support.messages import listed
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Identity, essay_identity
from aes_desk.values.score_sheet import ScoreRow


@dataclass(frozen=True)
class Members:
    writers: dict[int, int]
    """For each listed student who has no essay of their own, the writer whose essay is their group's."""
    unknown: list[str]
    """The groups for which nobody but the one who handed the essay in could be found."""

    def notes(self) -> list[str]:
        remedy = "Add them to the essay with “Correct…” in the window's Essays step, or enter their grades yourself."
        return [f"The other members of {listed(self.unknown)} are not known. {remedy}"] if self.unknown else []


def is_named_for_group(essay: Essay | ScoreRow) -> bool:
    return bool(essay.group) and essay.name in ("", essay.group) and not essay.other_ids


def writer_identity(essay: Essay | ScoreRow, group_bears_members_id: bool) -> Identity:
    """A file that is named for a group has either one member's id, or the group's, which may be anyone's too."""
    if is_named_for_group(essay):
        if group_bears_members_id:
            return Identity("", (essay.id,), place=essay.id)
        if essay.name:
            return Identity(essay.name, ("",), place=essay.id)
    return essay_identity(essay, essay.other_ids)


def members(matching: Matching, rows: Sequence[ScoreRow], students_groups: Sequence[str]) -> Members:
    """`rows` are the writers', and `students_groups` has the group that is listed for each student, or nothing."""
    spoken_for = set(matching.certain.values())
    spoken_for.update(each.students[0] for writer, each in matching.proposed.items() if not rows[writer].group)
    handed_in: dict[str, list[int]] = {}
    for writer, row in enumerate(rows):
        if row.group:
            handed_in.setdefault(_plain(row.group), []).append(writer)
    # A group whose members have different grades has no one grade to pass on.
    agreed = {group: own[0] for group, own in handed_in.items() if len({rows[at].marks for at in own}) == 1}
    listed_groups = [_plain(group) for group in students_groups]
    found = {
        student: agreed[group]
        for student, group in enumerate(listed_groups)
        if group in agreed and student not in spoken_for
    }
    unknown = [rows[own[0]].group for group, own in handed_in.items() if len(own) == 1 and group not in listed_groups]
    return Members(found, unknown)


def _plain(group: str) -> str:
    return "".join(name_words(group))
