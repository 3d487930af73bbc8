"""Reads what a second marker sends back, and makes sure that each grade is for the text that they were sent."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from aes_desk.assignment.intake.importing import is_project
from aes_desk.exchange.exporting.marking_sheet import PREFIX_LENGTH, MarkedRow, digest, read_marking_sheet
from aes_desk.storage.database import read_state
from aes_desk.storage.state import ProjectState, SecondMarking, penalised
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted, listed
from aes_desk.text.tokens import fingerprint
from aes_desk.values.rubric import Criterion


@dataclass(frozen=True)
class Returned:
    rows: Mapping[tuple[int, str], MarkedRow]
    """By (essay, code). Each has a grade."""
    notes: tuple[str, ...]

    @property
    def sentence(self) -> str:
        return " ".join([f"Read the second marker’s grades for {counted(len(self.rows), 'essay')}.", *self.notes])


def read_returned(state: ProjectState, path: Path) -> Returned:
    """`path` is a sheet of grades or a blind project."""
    sent = {code: each for (_, code), each in state.second_markings.items()}
    keys = {code: key for key, code in state.second_markings}
    if is_project(path):
        rows, notes = list(_project_rows(path, sent)), list[str]()
    else:
        criteria = {code: [Criterion(one.name, one.scale) for one in each.grades] for code, each in sent.items()}
        rows, notes = read_marking_sheet(path, criteria)
    _require_ours(path, rows, sent)
    graded: dict[str, MarkedRow] = {}
    for row in (row for row in rows if any(grade is not None for grade in row.grades)):
        if graded.setdefault(row.code, row).grades != row.grades:
            raise InputError(f"{row.where} gives {row.code} other grades than {graded[row.code].where}. Delete one.")
    codes = dict.fromkeys(row.code for row in rows)
    reasons = {
        "Not taken, as the essay has changed since it was sent": [c for c in graded if sent[c].of_earlier_text],
        "Not taken, as this assignment no longer has the essay": [c for c in codes if c not in sent],
        "Not graded": [c for c in codes if c in sent and c not in graded],
        "Only partly graded": [c for c, row in graded.items() if None in row.grades and not sent[c].of_earlier_text],
    }
    notes += [f"{reason}: {listed(which)}." for reason, which in reasons.items() if which]
    taken = {(keys[code], code): row for code, row in graded.items() if not sent[code].of_earlier_text}
    if not taken:
        raise InputError(" ".join([f"{path.name} has no grade that can be taken.", *notes]))
    return Returned(taken, tuple(notes))


def _require_ours(path: Path, rows: list[MarkedRow], sent: Mapping[str, SecondMarking]) -> None:
    prefixes = {code[:PREFIX_LENGTH] for code in sent}
    if foreign := [row for row in rows if row.code[:PREFIX_LENGTH] not in prefixes]:
        where = path.name if len(foreign) == len(rows) else foreign[0].where
        raise InputError(
            f"{where} is for another assignment: no essay was sent from this one as {foreign[0].code}. "
            "Open the assignment that it was sent from."
        )
    for row in rows:
        if row.opening and row.code in sent and digest(row.opening) != sent[row.code].opening_digest:
            raise InputError(
                f"{row.where}: the essay that was sent as {row.code} does not begin like this, so the grades may be in "
                "the wrong rows. Undo any sorting or editing of the first two columns."
            )


def _project_rows(path: Path, sent: Mapping[str, SecondMarking]) -> Iterator[MarkedRow]:
    """Only the colleague's own grades, and none of a machine's scores."""
    state = read_state(path)
    if not state.is_blind:
        raise InputError(f"“{path.name}” is not a blind sample. Choose the project that you sent to your colleague.")
    for key, essay in state.essays.items():
        row = MarkedRow(essay.id, f"“{path.name}”", note=state.comments.get(key, ""))
        if (marking := sent.get(essay.id)) and key not in penalised(state.grades):
            if fingerprint(essay.content) != marking.text_digest:
                raise InputError(f"In {row.where}, {essay.id} is not the text that was sent. Delete that essay there.")
            for asked in marking.grades:
                if state.criteria[asked.criterion].criterion.scale != asked.scale:
                    raise InputError(f"In {row.where}, the scale of “{asked.name}” was changed. Make it {asked.scale}.")
            grades = (state.grades.get((key, asked.criterion)) for asked in marking.grades)
            row = replace(row, grades=tuple(grade.value if grade else None for grade in grades))
        yield row
