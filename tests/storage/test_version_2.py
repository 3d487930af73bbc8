"""`version-2.aesdesk` is never made again: it stands for the files that users of version 0.2 have."""

import shutil
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from aes_desk.assignment.assignment import Assignment
from aes_desk.storage.database import read_state
from aes_desk.storage.state import Authorship, Grade, Origin
from aes_desk.values.essays import Draft, DraftGrade, Provenance
from aes_desk.values.gradebook import ExportedCell, ExportedScore, PointsTable, TypedGrade
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.marks import Author, Mark, MarkKind, MarkStatus, Remark

PROJECTS = Path(__file__).parents[1] / "project"


def contents():
    """Those of the version 1 file, and one of everything that version 2 adds."""
    state, at = read_state(PROJECTS / "version-1.aesdesk"), datetime(2026, 11, 2, 9, 30, tzinfo=UTC)
    first, second, third, _ = state.essays
    writer, listed = Identity("Student 01", ("s1",)), Identity("01, Student", ("1001",), "01")
    mark = Mark(MarkKind.LANGUAGE, "spelling", 0, 5, 0.9, "Check.", "Firsts", Author.MACHINE, MarkStatus.ACCEPTED)
    remark = Remark("position", True, "You state your view: “First”", ((0, 5),), "First")
    criterion, stored = next(iter(state.criteria.items()))
    return replace(
        state,
        set_at=at,
        roster={"a1": Enrolment("a1", listed, "Period 2", (writer,))},
        finished={second: at},
        essays={**state.essays, third: replace(state.essays[third], notice="A picture was not read.", confirmed=True)},
        authorship={
            first: Authorship(("1001",), "Owls", (listed,), writer, ("ab12",), (Provenance("Canvas", "a.txt", True),))
        },
        drafts={(first, 1): Draft("Frist.", at, (DraftGrade("Ideas", "2", "teacher"),), "Go on.", (mark,), (remark,))},
        answers={0: (writer, listed, True)},
        criteria={**state.criteria, criterion: replace(stored, criterion=replace(stored.criterion, summary="Depth"))},
        grades={**state.grades, (third, criterion): Grade(1, Origin.PENALTY, 99)},
        points_table=PointsTable("1-5/0.5", 20, {1: 8, 5: 20}, {5: "A"}),
        typed_grades={first: TypedGrade(4.5, "17,5", 20)},
        exports={first: ExportedScore(4.5, at, (ExportedCell("Essay 1", "1001", "17,5"),))},
        marks={first: (mark, *state.marks[first])},
        remarks={first: (remark,)},
        wordings={"position": "A clear view: {quote}"},
    )


def test_a_version_2_project_opens_with_everything_in_it(tmp_path):
    with Assignment.open(Path(shutil.copy(PROJECTS / "version-2.aesdesk", tmp_path))) as assignment:
        assert assignment.state == contents()
        assert assignment.id == "0123456789abcdef" * 2
