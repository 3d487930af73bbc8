"""A teacher's year through the widgets: four assignments, two sections, a late essay, a redraft and a move."""

import csv

from aes_desk.storage.database import read_state
from tests.assignment.helpers import sample_rows
from tests.reports.pdfs import text_of
from tests.ui.teacher import cells, click_row

FIRST = "Ana Robert Chidi Dara Eli Farah Gus Hana Ivo Jun Kofi Lena Mei Noor Omar Pia"
LAST = "Vega Hale Okafor Quinn Stern Aziz Moreau Kato Brandt Park Mensah Wolf Tanaka Rahman Haddad Lund"
NAMES = [f"{first} {last}" for first, last in zip(FIRST.split(), LAST.split(), strict=True)]
IDS = {name: str(7100 + number) for number, name in enumerate(NAMES)}
SECTIONS = {name: "Period 2" if number < 8 else "Period 5" for number, name in enumerate(NAMES)}


def write(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def essays(task, start=0):
    rows = sorted(sample_rows(task), key=lambda row: row["name"])[start:]
    return dict(zip(NAMES, rows, strict=False))


class Year:
    def __init__(self, teacher):
        self.teacher, self.labels = teacher, {}

    def look(self, name):
        """Whatever is in front must fit a small laptop's screen."""
        self.teacher.settle()
        for widget in (self.teacher.window, self.teacher.front):
            needed = widget.minimumSizeHint().expandedTo(widget.size())
            assert needed.width() <= 1280 and needed.height() <= 720, (name, needed)

    def home(self):
        self.teacher.click("Library")
        self.teacher.wait(lambda: not self.teacher.window.workspace)
        self.teacher.settle()
        return self.teacher.window.home.page

    def stages(self):
        return [indexed.standing.stage for indexed in self.teacher.window.home.shared.index.assignments]

    def import_roster(self, sections):
        teacher = self.teacher
        rows = [("    Points Possible", "", "", "", "6"), ("Student, Test", "99", "", "Period 2", "")]
        rows[1:1] = [(", ".join(name.split()[::-1]), IDS[name], "", sections[name], "") for name in sections]
        header = ("Student", "ID", "SIS Login ID", "Section", "Essay 1 (456)")
        teacher.will_choose(write(teacher.folder / "Grades.csv", header, rows))
        teacher.click("Import a roster")
        self.look("roster")
        seen = teacher.sees()
        teacher.press("Return")
        teacher.settle()
        return seen

    def hand_in(self, written):
        teacher = self.teacher
        self.labels |= {row["essay"]: row["score"] for row in written.values()}
        rows = [(name, row["essay"]) for name, row in written.items()]
        teacher.go("Essays")
        teacher.will_choose(write(teacher.folder / "essays.csv", ("name", "essay"), rows))
        teacher.step.own.choose_files()
        teacher.finish_import()

    def grade(self, count):
        self.teacher.go("Grade")
        for _ in range(count):
            self.teacher.type(self.labels[self.teacher.assignment.essays[self.teacher.step.pane.key].text])

    def score(self):
        self.teacher.go("Score")
        self.teacher.settle()
        self.teacher.step.start_page.score_button.click()
        self.teacher.settle()

    def start_next(self):
        self.teacher.click("New assignment")
        self.look("new assignment")
        self.teacher.press("Return")
        self.teacher.wait(lambda: self.teacher.window.workspace)

    def choose_section(self, name):
        menu = self.teacher.window.workspace.sections.menu
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().startswith(name)).trigger()

    def open_student(self, name):
        page = self.teacher.window.home.page
        page.students.query.setFocus()
        self.teacher.type(f"{name}\n")
        page.students.query.clear()
        self.teacher.settle()
        return self.teacher.window.home.student_page


def test_a_year(teacher):
    play(Year(teacher))


def play(year):
    teacher = year.teacher
    year.look("start")

    # The first, graded by hand before there is a roster. Robert signs as Bobby, all year.
    teacher.will_choose(teacher.folder / "Essay 1.aesdesk")
    teacher.click("New assignment")
    signed = {"Robert Hale": "Bobby Hale"}
    year.hand_in({signed.get(name, name): row for name, row in essays("earlier").items()})
    year.grade(16)
    teacher.assignment.feedback.add_to_bank("Say why it matters.")
    teacher.export("Save as CSV", "one.csv")
    page = year.home()
    year.look("one assignment")
    assert year.stages() == ["exported"] and cells(page.students.table, 2) == ["1 of 1"] * 16

    assert "1 student in doubt" in year.import_roster(SECTIONS)
    teacher.click("Same student")
    teacher.press("Return")
    teacher.settle()
    assert cells(page.students.table, 1) == list(SECTIONS.values()) and set(cells(page.students.table, 2)) == {"1 of 1"}

    # The second: section by section, and Lena is late.
    year.start_next()
    assert teacher.assignment.title == "Essay 2" and teacher.assignment.feedback.bank == ("Say why it matters.",)
    second = {signed.get(name, name): row for name, row in essays("middle").items()}
    late = {"Lena Wolf": second.pop("Lena Wolf")}
    year.hand_in(second)
    year.choose_section("Period 2")
    year.grade(6)
    year.look("one section")
    assert "6 of 8 graded" in teacher.sees()
    year.score()
    year.look("one section scored")
    assert len(cells(teacher.step.results.table, 0)) == 8
    assert sum(teacher.assignment.scores.machine(key) is not None for key in teacher.assignment.essays.all()) == 8
    assert len(read(teacher.export("Save as CSV", "period 2.csv"))) == 8
    year.choose_section("Period 5")
    teacher.go("Score")
    year.look("other section")
    teacher.step.results.late_button.click()
    teacher.settle()
    year.choose_section("Not handed in (1)")
    year.look("not handed in")
    assert cells(teacher.dialog.table, 0) == ["Wolf, Lena"]
    teacher.press("Return")
    assert all(row["scored_by"] == "model" for row in read(teacher.export("Save as CSV", "period 5.csv")))
    before = teacher.assignment.scores.sheet().rows
    year.hand_in(late)
    year.home()
    year.look("late essay")
    assert year.stages() == ["exported", "to grade"]
    teacher.click("Essay 2")
    teacher.go("Score")
    teacher.step.results.late_button.click()
    teacher.settle()
    assert teacher.assignment.scores.sheet().rows[:-1] == before
    teacher.export("Save as CSV", "two.csv")
    year.home()

    # Mei changes section. The third takes three grades, and Ana redrafts hers.
    moved = SECTIONS | {"Mei Tanaka": "Period 2"}
    assert "Changing section: “Tanaka, Mei to Period 2”" in year.import_roster(moved)
    year.start_next()
    assert [len(source.grades) for source in teacher.assignment.sources.all().values()] == [16, 6]
    third = essays("class")
    year.hand_in(third)
    year.grade(3)
    year.score()
    assert {name: len(keys) for name, keys in teacher.assignment.sections.essays.items()} == {
        "Period 2": 9,
        "Period 5": 7,
    }
    ana = third["Ana Vega"]
    year.hand_in({"Ana Vega": ana | {"essay": ana["essay"] + "\n\nA clean school is one that we can be proud of."}})
    teacher.click("Keep as a revision")
    teacher.press("Return")
    teacher.go("Score")
    teacher.step.results.late_button.click()
    teacher.settle()
    year.home()

    # The fourth has only just come in, with one essay that nobody can place.
    year.start_next()
    fourth = essays("middle", start=12)
    fourth["Kato"] = fourth.pop("Hana Kato")
    del fourth["Pia Lund"]
    year.hand_in(fourth)
    year.home()
    year.look("four assignments")
    assert year.stages() == ["exported", "exported", "to review", "to grade"]
    teacher.click("Say whose")
    year.look("whose")
    teacher.click("Same student")
    teacher.press("Return")
    teacher.settle()
    assert "not matched" not in teacher.sees()
    assert [each for each in cells(page.students.table, 2) if each != "4 of 4"] == ["3 of 4"]

    student = year.open_student("mei")
    teacher.wait(lambda: not student.growth.chart.image.isNull())
    year.look("student")
    assert "Period 2 · earlier in Period 5" in teacher.sees() and "No clear change" in teacher.sees()
    assert cells(student.table, 2) == ["You", "Machine", "Machine, not reviewed", "Not graded yet"]
    printed = teacher.will_choose(teacher.folder / "mei.pdf")
    teacher.click("Save for printing")
    year.look("printed")
    teacher.press("Return")
    text = text_of(printed.read_bytes())
    assert "Tanaka, Mei" in text and "Scored by software" in text and "Vega" not in text
    click_row(student.table, 0, double=True)
    assert (teacher.assignment.title, teacher.project.name(teacher.step.pane.key)) == ("Essay 1", "Mei Tanaka")
    year.home()
    teacher.press("Esc")

    student = year.open_student("ana vega")
    assert "Draft 2" in cells(student.table, 2)[2]
    teacher.menu("Remove from everything")
    year.look("removal")
    teacher.press("Return")
    teacher.dialog.understood.click()
    teacher.press("Return")
    year.look("removed")
    teacher.press("Return")
    assert len(cells(page.students.table, 0)) == 15 and page.isVisible()
    assert len(read_state(teacher.folder / "Essay 4.aesdesk").sources[1].essays) == 15

    teacher.menu("Archive this year")
    year.look("archive")
    teacher.press("Return")
    year.look("new year")
    assert "0 assignments" in teacher.sees() and page.year.count() == 2
