import pytest

from aes_desk.values.essays import Essay
from aes_desk.values.results import Flag, FlagKind
from tests.assignment.helpers import batch, snapshot
from tests.exchange.exporting.books import blackboard, canvas
from tests.exchange.samples import BIKES, CHESS, put, text_of
from tests.ui.teacher import cells


@pytest.fixture
def opened(teacher):
    essays = [Essay("1", "Ana Costa", BIKES), Essay("essay-2", "Ben Okoye-Hale", CHESS)]
    teacher.open_class(batch(essays, {"1": 6, "essay-2": 4}), source=False)

    def start(content, column=None):
        teacher.export("Choose the grade file", put(teacher.folder, "grades.csv", content).name)
        teacher.will_choose(teacher.folder / "filled.csv")
        if column:
            teacher.dialog.column.box.setCurrentText(column)
        return teacher.dialog

    return start


def test_the_teacher_sees_and_changes_everything_and_it_is_remembered(opened, teacher):
    dialog = opened(canvas("15.00", ""))
    assert not dialog.save_button.isEnabled()
    dialog.column.box.setCurrentText("Essay 2 (456)")
    dialog.points.grid.item(2, 1).setText("16,5")
    assert cells(dialog.points.grid, 1) == ["20", "18.25", "16.5", "12.38", "8.25", "4.12"]
    assert "1 essay to match" in dialog.notice.text() and not dialog.save_button.isEnabled()
    teacher.click("Match them")
    teacher.click("Same student")
    assert cells(dialog.changes.view, 2) == ["15.00", "empty → 16.5"]
    dialog.narrow.setChecked(False)
    teacher.click("Save 1 grade")
    assert (teacher.folder / "filled.csv").read_bytes() == text_of(canvas("15.00", "16.5")).encode()
    teacher.relaunch()
    dialog = opened(canvas("15.00", "16.50"))
    assert cells(dialog.changes.view, 3)[1] == "Already in the file"


def test_a_download_from_before_the_upload_writes_nothing_until_ticked(opened, teacher):
    opened(blackboard("", ""))
    teacher.click("Match them")
    teacher.click("Same student")
    teacher.click("Save 2 grades")
    dialog = opened(blackboard("", ""))
    assert "download it again" in dialog.notice.text() and not dialog.save_button.isEnabled()
    dialog.changes.tick_all.click()
    assert cells(dialog.changes.view, 2) == ["empty → 20", "empty → 13.33"]


def test_a_flagged_score_is_held_back_until_it_is_included(opened, teacher):
    teacher.assignment.essays.add(batch([Essay("3", "Cy Lund", "A third text.")]))
    key = list(teacher.assignment.essays.all())[-1]
    teacher.assignment.scores.keep(snapshot(teacher.assignment, {key: 3}, {key: (Flag(FlagKind.UNUSUAL, "Odd."),)}))
    dialog = opened(blackboard("", "", ""))
    assert dialog.plan.changes == {2: "20"} and "Include 1 flagged" in dialog.flagged.text()
    dialog.flagged.click()
    assert dialog.plan.changes == {2: "20", 4: "10"}


def test_a_column_of_letters_asks_for_each(opened):
    dialog = opened(blackboard("", "", display="Letter"))
    assert "what to write for “4”, “6”" in dialog.problem.text()
    dialog.points.grid.item(0, 1).setText("A")
    dialog.points.grid.item(2, 1).setText("B")
    assert dialog.plan.changes == {2: "A"}


def test_a_typed_maximum_makes_the_mapping_and_nonsense_is_put_back(opened, qtbot):
    dialog = opened("ID,Grade\n1,\n")
    qtbot.keyClicks(dialog.points.maximum, "100")
    dialog.points.grid.item(0, 1).setText("lots")
    assert "“lots” is not a number" in dialog.problem.text()
    assert cells(dialog.points.grid, 1)[0] == "100"


def test_the_download_cannot_be_saved_over(opened, teacher):
    dialog = opened("ID,Grade\n1,\n")
    download = teacher.will_choose(teacher.folder / "grades.csv")
    dialog.save_button.click()
    assert "files that were read" in dialog.problem.text()
    assert download.read_text() == "ID,Grade\n1,\n"


def test_an_unusable_file_is_explained(opened, teacher):
    dialog = opened("")
    assert "grades.csv lists no students" in dialog.problem.text()
    assert not dialog.save_button.isEnabled()
    teacher.click("Cancel")
    assert not teacher.assignment.state.exports


def test_points_are_typed_by_keyboard_and_enter_does_not_save(opened, teacher):
    dialog = opened(blackboard("", ""))
    dialog.points.grid.setFocus()
    dialog.points.grid.setCurrentCell(3, 1)
    teacher.type("10\n")
    teacher.press("Up")
    teacher.type("17\n")
    teacher.wait(lambda: cells(dialog.points.grid, 1)[1:4] == ["18.5", "17", "10"])
    assert dialog.isVisible() and not (teacher.folder / "filled.csv").exists()
