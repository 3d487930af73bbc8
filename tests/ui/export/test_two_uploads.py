"""A class goes from a Canvas zip to an upload, and again after late work and a change made in the gradebook."""

import csv

import pytest

from tests.assignment.helpers import sample_rows
from tests.exchange.samples import put, zipped
from tests.ui.teacher import cells

COLUMN = "Year 9 (456)"
TYPED = {"1": "9.50", "2": "12.00", "3": "15.50", "4": "17.00", "5": "18.50", "6": "20.00"}
WORTH = {6: "20", 5: "19", 4: "17", 3: "15", 2: "12", 1: "10"}


class Course:
    """Canvas, as far as its files go: an upload sets every cell that it holds, even to nothing."""

    def __init__(self, folder):
        self.folder = folder
        self.students = {str(500 + at): row for at, row in enumerate(sample_rows("class"))}
        self.cells = {key: {"Quiz (11)": "7.00", COLUMN: ""} for key in self.students}

    def submissions(self, late=(), without=()):
        files = {
            f"{self.name(key).lower().replace(' ', '')}{'_LATE' * (key in late)}_{key}_9{key}_essay.txt": row["essay"]
            for key, row in self.students.items()
            if key not in without
        }
        return put(self.folder, "submissions.zip", zipped(files))

    def name(self, key):
        return self.students[key]["name"]

    def download(self):
        rows = [["Student", "ID", "SIS Login ID", "Section", "Quiz (11)", COLUMN, "Current Score"]]
        rows.append(["    Points Possible", "", "", "", "10.00", "20.00", "(read only)"])
        rows += [[self.name(key), key, f"s{key}", "A", *own.values(), "70"] for key, own in self.cells.items()]
        return put(self.folder, "grades.csv", rows)

    def upload(self, path):
        with path.open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file))[1:]
        for row in rows:
            own = self.cells[row["ID"]]
            own |= {name: row[name] and f"{float(row[name]):.2f}" for name in own.keys() & row.keys()}
        return {row["ID"] for row in rows}


@pytest.fixture
def look():
    """Called wherever a teacher would stop to read the window."""
    return lambda name: None


def test_a_class_is_uploaded_twice(teacher, look):
    course = Course(teacher.folder)
    keys = list(course.students)
    by_hand, excused, late = keys[:12], keys[12], keys[-2:]
    typed = {key: TYPED[course.students[key]["score"]] for key in by_hand}
    for key, cell in (typed | {excused: "EX"}).items():
        course.cells[key][COLUMN] = cell

    teacher.will_choose(teacher.path)
    teacher.click("New assignment")
    teacher.will_choose(course.submissions(without=late))
    teacher.step.own.files_button.click()
    dialog = teacher.dialog
    teacher.wait(dialog.is_settled)
    dialog.controls.confirm.setChecked(True)
    teacher.wait(dialog.is_settled)
    teacher.will_choose(course.download())
    teacher.click("Add a grade sheet")
    teacher.wait(dialog.is_settled)
    dialog.controls.score.box.setCurrentText(COLUMN)
    teacher.wait(dialog.is_settled)
    look("off-scale")
    teacher.click("Read the grades as points")
    for at, points in enumerate(WORTH.values()):
        teacher.dialog.editor.grid.item(at, 1).setText(points)
    look("points")
    teacher.click("Use this table")
    teacher.wait(dialog.is_settled)
    look("read")
    teacher.finish_import()

    def scores():
        sheet = teacher.assignment.scores.sheet()
        return {row.id: sheet.total(row) for row in sheet.rows}

    def open_gradebook():
        teacher.export("Choose the grade file", course.download().name)
        return teacher.dialog

    def upload(count):
        path = teacher.will_choose(teacher.folder / "upload.csv")
        teacher.click(f"Save {count} grade")
        return course.upload(path)

    assert [scores()[key] for key in by_hand] == [int(course.students[key]["score"]) for key in by_hand]
    teacher.score()
    dialog = open_gradebook()
    look("first")
    held = {row.id for row in teacher.assignment.scores.sheet().rows if row.flags and not row.reviewed}
    first = [key for key in keys[13:-2] if key not in held and scores()[key]]
    assert upload(len(first)) == set(first)
    assert {key: float(course.cells[key][COLUMN]) for key in first} == {key: int(WORTH[scores()[key]]) for key in first}
    look("saved")

    changed, regraded, both = first[:3]
    course.cells[changed][COLUMN] = course.cells[both][COLUMN] = "13.50"
    teacher.relaunch()
    teacher.go("Essays")
    teacher.will_choose(course.submissions(late=late))
    teacher.step.own.files_button.click()
    teacher.finish_import()
    essays = {essay.id: key for key, essay in teacher.assignment.essays.all().items()}
    for key in (regraded, both, *late):
        teacher.assignment.grading.grade(essays[key], 1 if scores()[key] == 6 else 6)
    before = {key: own[COLUMN] for key, own in course.cells.items()}
    dialog = open_gradebook()
    course.cells[regraded]["Quiz (11)"] = "9.00"
    assert cells(dialog.changes.view, 0)[:2] == [course.name(changed), course.name(both)]
    assert all("changed since your last export" in note for note in cells(dialog.changes.view, 3)[:2])
    dialog.changes.view.setFocus()
    teacher.press("Down", "Space")
    look("second")
    assert upload(4) == {regraded, both, *late}
    new = {key: f"{WORTH[scores()[key]]}.00" for key in (regraded, both, *late)}
    assert {key: own[COLUMN] for key, own in course.cells.items()} == before | new
    assert (before[changed], before[excused], course.cells[regraded]["Quiz (11)"]) == ("13.50", "EX", "9.00")
    assert {key: before[key] for key in by_hand} == typed

    teacher.step.which.box.setCurrentText("Only those marked as late (2)")
    with teacher.export("Save as CSV", "late.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["id"] for row in csv.DictReader(file)] == late
    look("late")
