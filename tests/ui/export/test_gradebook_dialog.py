import pytest
from PySide6.QtWidgets import QWidget

from aes_desk.ui.export.gradebook_dialog import GradebookDialog
from aes_desk.ui.widgets import dialogs
from aes_desk.values.rubric import OVERALL, Criterion
from aes_desk.values.scales import Scale
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet
from tests.exchange.samples import CANVAS_GRADEBOOK, put

SHEET = ScoreSheet(
    (Criterion(OVERALL, Scale(1, 4)),),
    (
        ScoreRow("501", "Student Alpha", (CriterionScore(4, "model"),)),
        ScoreRow("essay-2", "Student Beta", (CriterionScore(3, "model"),)),
    ),
)


@pytest.fixture
def opened(qtbot, tmp_path, monkeypatch):
    window = QWidget()
    qtbot.addWidget(window)

    def start(content=CANVAS_GRADEBOOK, target="filled.csv"):
        monkeypatch.setattr(dialogs, "ask_save_file", lambda *_: tmp_path / target)
        dialog = GradebookDialog(SHEET, put(tmp_path, "grades.csv", content), [], window)
        dialog.open()
        return dialog

    return start


def mapping(dialog):
    return {
        dialog.points.item(at, 0).text(): dialog.points.item(at, 1).text() for at in range(dialog.points.rowCount())
    }


def test_the_teacher_sees_and_changes_everything_before_it_is_written(opened):
    dialog = opened()
    assert not dialog.save_button.isEnabled()
    dialog.assignment.box.setCurrentText("Floods (12)")
    assert mapping(dialog) == {"4": "20", "3": "15", "2": "10", "1": "5"}
    dialog.points.item(1, 1).setText("16,5")
    dialog.matches.picker.box.setCurrentText("Beta, Student (504), row 7")
    assert [row[3:5] for row in dialog.matches.model.rows] == [("", "16.5"), ("15.00", "15.00")]
    dialog.overwrite.click()
    dialog.save_button.click()
    assert (
        dialog.written.read_bytes() == CANVAS_GRADEBOOK.replace("15.00", "20").replace("6.00,,", "6.00,16.5,").encode()
    )


def test_a_typed_maximum_makes_the_mapping_and_nonsense_is_put_back(opened, qtbot):
    dialog = opened("ID,Grade\n501,\n")
    qtbot.keyClicks(dialog.maximum, "100")
    dialog.points.item(0, 1).setText("lots")
    assert "“lots” is not a number" in dialog.problem.text()
    assert mapping(dialog)["4"] == "100"


def test_the_download_cannot_be_saved_over(opened, tmp_path):
    dialog = opened("ID,Grade\n501,\n", target="grades.csv")
    dialog.save_button.click()
    assert "files that were read" in dialog.problem.text()
    assert (tmp_path / "grades.csv").read_text() == "ID,Grade\n501,\n"


def test_an_unusable_file_is_explained(opened):
    dialog = opened("")
    assert "grades.csv lists no students" in dialog.problem.text()
    assert not dialog.save_button.isEnabled()
