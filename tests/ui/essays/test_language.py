from PySide6.QtWidgets import QApplication

from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch
from tests.languages.classes import GERMAN, german_class, write_class
from tests.scoring.classes import CLASS
from tests.ui.essays.test_essays import drop

NOTICE = "cannot look for concerns in German"


def import_german(teacher):
    teacher.will_choose(teacher.path)
    drop(teacher.window.home, write_class(teacher.folder / "class.csv", german_class(6)))
    teacher.finish_import()


def choose(teacher, name):
    box = teacher.step.language.box
    box.activated.emit(box.findText(name))


def test_the_language_is_guessed_once_and_can_be_changed(teacher):
    import_german(teacher)
    assert teacher.step.language.box.currentText() == "German" and teacher.sees().count(NOTICE) == 1
    late = (f"Late {at}\t{' '.join(text.split())}" for at, text in enumerate(CLASS.texts[:9]))
    QApplication.clipboard().setText("\n".join(["name\tessay", *late]))
    teacher.press("Ctrl+V")
    teacher.finish_import()
    assert len(teacher.assignment.essays.all()) == 15 and teacher.assignment.setup.language == "de"

    choose(teacher, "Dutch")
    teacher.relaunch()
    teacher.go("Essays")
    assert teacher.step.language.box.currentText() == "Dutch"
    choose(teacher, "English")
    assert "cannot look" not in teacher.sees()
    teacher.assignment.undo()
    assert "concerns in Dutch" in teacher.sees()


def test_the_language_goes_with_the_last_essay(teacher):
    import_german(teacher)
    teacher.assignment.essays.delete(list(teacher.assignment.essays.all()))
    assert not teacher.assignment.setup.language and NOTICE not in teacher.sees()


def test_a_project_without_a_stored_language_shows_the_guess(teacher):
    teacher.open_class(batch([Essay(str(at), "", text) for at, text in enumerate(GERMAN[:3])]), source=False)
    teacher.go("Essays")
    teacher.wait(lambda: NOTICE in teacher.sees())
    assert teacher.step.language.box.currentText() == "German" and not teacher.assignment.setup.language
