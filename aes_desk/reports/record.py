"""One student's record for an appeal: the grade, what stands behind it and its history, and then their sheet."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path

from aes_desk.assignment.appeals.history import history_lines
from aes_desk.assignment.appeals.reasons import neighbours, observations, rubric_words
from aes_desk.assignment.cascade import not_essays_of
from aes_desk.assignment.commenting.marks import has_concern
from aes_desk.assignment.moderation.second_marker import SecondMarker
from aes_desk.assignment.scoring.drafts import counted_draft, counted_row
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.reports.sheets.contents import draft_sheet, sheet_for
from aes_desk.reports.sheets.families import Families
from aes_desk.reports.typesetting import PaperSize, joined, typeset, unprinted_notes
from aes_desk.storage.history import HistoryRow
from aes_desk.storage.state import ProjectState, in_use
from aes_desk.support.errors import ExportError
from aes_desk.support.messages import quoted
from aes_desk.text.annotation import Annotation
from aes_desk.values.score_sheet import ScoreRow


@dataclass(frozen=True)
class RecordOrder:
    key: int
    title: str
    history: Sequence[HistoryRow]
    """This essay's rows."""
    owner: Owner
    target: Path
    paper: PaperSize = PaperSize.A4


@dataclass(frozen=True)
class Grounds:
    """What stands behind one criterion's score."""

    criterion: str
    rubric: Sequence[tuple[str, str]]
    others: Sequence[tuple[str, str]] = ()
    """Each graded essay that it is compared with: where it stands, and its grade. Nothing says whose it is."""
    rows: list[dict[str, object]] = field(default_factory=list)


def save_record(state: ProjectState, order: RecordOrder, annotation: Callable[[int], Annotation]) -> list[str]:
    """`annotation` gives the machine's marks on any essay. Returns notes for the teacher."""
    key, reader, annotation = order.key, Families(state).of(order.key), cache(annotation)
    if (row := Scores(Session(state)).row(key)).is_held:
        raise ExportError("This redraft scores lower than an earlier draft. Accept or change that score first.")
    sheet = sheet_for(state, key, order.title, reader)
    history = history_lines(state, order.history, "software")
    earlier, shown = counted_draft(row), [row, *(each.row for each in row.drafts if each.is_final or each.counts)]
    contents = {
        "name": sheet.name,
        "title": order.title,
        "printed": f"{datetime.now():%d %b %Y}",
        "scores": list(map(asdict, sheet.scores)),
        "has_machine_scores": any(each.scored_by == "model" for each in shown),
        "counted": next(({"draft": d.number, "grade": d.written} for d in row.drafts if d.counts and d.written), None),
        "is_of_earlier_draft": bool(earlier),
        "grounds": list(map(asdict, _grounds(state, key, row, annotation))),
        "second": _second_marking(state, key),
        "history": [(line.when, line.how, line.grade, reader.words(line.reason)) for line in history],
    }
    sheets = [sheet, draft_sheet(state, key, earlier, sheet)] if earlier else [sheet]
    pages = [
        typeset("record", contents, order.paper),
        *(typeset("sheet", asdict(each) | {"stamp": ""}, order.paper) for each in sheets),
    ]
    with order.owner.writing(order.target):
        write_whole(order.target, joined((page.pdf for page in pages), both_sides=False))
    notes = reader.notes(sheet.name)
    if has_concern(state, key, annotation(key)):
        notes.insert(
            0, f"{quoted(sheet.name)} has a concern. The record does not say so, but it holds the student’s own words."
        )
    if any(task.key_points for task in state.setup.tasks):
        notes.append("The record lists your key points, which others may yet have to find.")
    return notes + unprinted_notes(*pages)


def _grounds(state: ProjectState, key: int, latest: ScoreRow, annotation: Callable[[int], Annotation]) -> list[Grounds]:
    """For the draft that counts. A penalty rests on no rubric, and only the latest draft is read, if it is typed."""
    row, earlier, found = counted_row(state, key, latest), counted_draft(latest), []
    is_read = not earlier and bool(state.essays[key].text) and key not in not_essays_of(state)
    for (on, criterion), mark in zip(in_use(state.criteria).items(), row.marks, strict=True):
        if mark is None or row.is_penalty or not (is_read or earlier or state.essays[key].pages):
            continue
        found_here = observations(state, key, on, annotation(key)) if is_read else []
        near = neighbours(state, key, on, mark.score) if found_here else []
        theirs = [
            {o.topic: o.verdict for o in observations(state, each.essay, on, annotation(each.essay))} for each in near
        ]
        rows = [
            asdict(own) | {"others": [verdicts.get(own.topic, "Not checked") for verdicts in theirs]}
            for own in found_here
        ]
        others = [(each.relation, criterion.scale.format(each.grade)) for each in near]
        title = f"{criterion.name}: {criterion.scale.format(mark.score)}"
        found.append(Grounds(title, rubric_words(criterion, mark.score), others, rows))
    return [each for each in found if each.rubric or each.rows]


def _second_marking(state: ProjectState, key: int) -> list[dict[str, object]]:
    """Without the colleague's note, which was written for the teacher."""
    return [
        {
            "when": f"{each.marking.returned_at.astimezone():%d %b %Y}",
            "grades": ", ".join(
                f"{one.name} {one.scale.format(one.theirs)}" for one in each.marking.grades if one.theirs is not None
            ),
            "of_earlier_text": each.marking.of_earlier_text,
            "is_settled": each.marking.is_settled,
            "is_open": each.is_open,
        }
        for each in SecondMarker(Session(state)).comparisons([key])
        if each.marking.returned_at
    ]
