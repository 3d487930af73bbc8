"""One assignment with everything at once, since most faults lie between two features."""

import csv

import openpyxl

from aes_desk.assignment.people.sections import with_roster
from aes_desk.ui.library.student_actions import save_pages
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Enrolment, Identity
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import Counting
from tests.assignment.helpers import batch, sample_rows
from tests.exchange.samples import put, scanned
from tests.reports.pdfs import pages, text_of
from tests.ui.teacher import cells, click_row

NAMES = (
    "Ana Ruiz,Ben Cole,Sam Lee,Dev Shah,Eli Moss,Fay Wong,Gus Hart,Sam Lee,Ivy Park,Jo Diaz,Oli Nash,Pia Kent,Quin Abel"
)
STUDENTS = {str(id): name for id, name in enumerate(NAMES.split(","), 100)}
TEXTS = dict(zip(STUDENTS, (row["essay"] for row in sample_rows("class")[:10]), strict=False))
RUBRIC = [
    Criterion(name, Scale(1, 4), 1, tuple(f"{name} at level {n}." for n in range(1, 5)), is_kept=name == "Order")
    for name in ("Thesis", "Evidence", "Order", "Conventions")
]
GRADES = {"100": "2222", "101": "3333", "102": "1212", "103": "4343", "104": "2121", "105": "3434", "106": "1122"}


def key_of(teacher, id):
    return next(key for key, essay in teacher.assignment.essays.all().items() if essay.id == id)


def grade(teacher, grades):
    teacher.go("Grade")
    for id, keys in grades.items():
        teacher.step.show_essay(key_of(teacher, id))
        teacher.press("Shift+Z") if keys == "0" else teacher.type(keys)


def hand_in_redrafts_and_scans(teacher):
    teacher.go("Essays")
    with (path := teacher.folder / "redrafts.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(id, STUDENTS[id], f"{TEXTS[id]} That is why I hold this view.") for id in ("100", "101")]
        csv.writer(file).writerows([("id", "name", "essay"), *rows])
    teacher.step.import_essays([path])
    teacher.finish_import()
    for button in ("Keep as a revision", "The same for all", "Import"):
        teacher.click(button)
    teacher.will_choose(put(teacher.folder, "pile.pdf", scanned(200, 210, 220)))
    teacher.step.split_button.click()
    teacher.settle()
    teacher.type("oli\npia\nfay\n")
    teacher.press("Ctrl+Return")
    teacher.click("Keep as a revision")
    teacher.click("Import")


def second_mark(teacher):
    path = teacher.will_choose(teacher.folder / "sample.xlsx")
    for button in ("Second marker…", "Send a blind sample…", "Save…"):
        teacher.click(button)
    teacher.settle()
    teacher.click("OK")
    book = openpyxl.load_workbook(path)
    for row in book.active.iter_rows(min_row=2, min_col=3, max_col=6):
        for cell in row:
            cell.value = 2
    book.save(path)
    teacher.click("Read their grades…")
    teacher.settle()


def test_from_the_first_grade_to_an_appeal(teacher):
    teacher.open_class(batch([Essay(id, STUDENTS[id], TEXTS[id]) for id in TEXTS]), criteria=RUBRIC, source=False)
    roster = [Enrolment(id, Identity(name, (id,)), "9A" if id < "106" else "9B") for id, name in STUDENTS.items()]
    teacher.assignment.start_from(with_roster(teacher.assignment.state, roster))
    grade(teacher, GRADES | {"107": "3232"})
    assert {"Sam Lee (102)", "Sam Lee (107)", "Ana Ruiz"} < set(cells(teacher.step.list.view, 0))
    hand_in_redrafts_and_scans(teacher)
    grade(teacher, {"101": "0", "105": "2222", "110": "3333", "111": "1234"})
    teacher.settle()
    assert "too early" in teacher.step.live.advice.text() and not teacher.step.live.closeness.text()
    teacher.window.workspace.sections.menu.aboutToShow.emit()
    teacher.menu("Not handed in")
    teacher.press("Shift+M")
    teacher.click("Close")

    teacher.go("Score")
    teacher.settle()
    assert "learns from the 5 you graded" in teacher.sees()
    teacher.score()
    teacher.click("Grade Order")
    grade(teacher, dict.fromkeys(("100", "108", "109"), "2"))
    teacher.assignment.revisions.count(Counting.HIGHEST)
    teacher.go("Score")
    table = teacher.step.results.table
    for column in (2, 3):
        assert table.columnWidth(column) > table.fontMetrics().horizontalAdvance(cells(table, column)[-1]) + 20
    second_mark(teacher)
    assert cells(teacher.dialog.figures, 1) == ["8", "5", "8"] and "leave out “Order”" in teacher.sees()
    teacher.click("Close")

    book = ["Student,ID,SIS User ID,SIS Login ID,Section,Essay (7)", "    Points Possible,,,,,16"]
    book += [f"{name},{id},,,9," for id, name in STUDENTS.items()]
    teacher.export("Choose the grade file", put(teacher.folder, "book.csv", "\n".join(book)).name)
    filled = teacher.will_choose(teacher.folder / "filled.csv")
    assert "Sam Lee (107)" in cells(teacher.dialog.changes.view, 0)
    teacher.click("Save")
    teacher.settle()
    points = {row[1]: row[-1] for row in csv.reader(filled.read_text("utf-8-sig").splitlines())}
    assert [points.get(id) for id in ("101", "102", "105", "107", "111", "112")] == ["12", "6", "14", "10", "10", None]
    sheets = pages(teacher.export("Save the sheets", "sheets.pdf"))
    for start, said, unsaid in (
        ("Sam Lee (107)", "Thesis at level 3. Next level", "software"),
        ("Ana Ruiz", "Your draft 1 Your new grade replaces it. 8 out of 16", "Thesis at level 2"),
        ("Ben Cole", "Your draft 1 This is the grade that counts. 12 out of 16", "at level"),
        ("Quin Abel", "Total Missing", "at level"),
    ):
        sheet = next(page for page in sheets if page.startswith(start))
        assert said in sheet and unsaid not in sheet

    teacher.relaunch()
    teacher.go("Score")
    table = teacher.step.results.table
    click_row(table, cells(table, 0).index("Fay Wong"), double=True)
    record = teacher.will_choose(teacher.folder / "record.pdf")
    teacher.click("Record for an appeal…")
    teacher.settle()
    for said in (
        "The grade that counts is that of draft 1: 14.",
        "What stands behind the grade of draft 1 Thesis: 3",
        "A second marker graded the latest draft",
        "The teacher chose that the best draft counts",
        "Exported as 14 to the gradebook’s “Essay”, for draft 1",
        " ".join(TEXTS["105"].split()[:5]),
    ):
        assert said in text_of(record)

    teacher.window.close_project()
    teacher.settle()
    shared, page = teacher.window.home.shared, teacher.will_choose(teacher.folder / "parents.pdf")
    save_pages(shared, *(each for each in shared.index.students if each.name == "Fay Wong"))
    teacher.wait(lambda: "is in the folder" in teacher.sees())
    assert "Draft 1, counts 3 of 4 4 of 4 3 of 4 4 of 4" in text_of(page) and "On paper, Draft 1" not in text_of(page)
