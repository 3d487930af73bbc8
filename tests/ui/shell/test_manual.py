from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTextBrowser

from aes_desk.ui.shell.help import CONTENTS


def opened(teacher):
    teacher.menu("Manual")
    return teacher.dialog.findChild(QTextBrowser)


def follow(pages, words):
    cursor = pages.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    pages.setTextCursor(cursor)
    QTest.mouseClick(pages.viewport(), Qt.MouseButton.LeftButton, pos=pages.cursorRect().center())


def test_the_manual_opens_once_and_leaves_the_window_usable(teacher):
    assert "the teacher's manual" in opened(teacher).toPlainText()
    teacher.menu("Manual")
    assert len(teacher.window.findChildren(QTextBrowser)) == 1
    assert QApplication.activeModalWidget() is None


def test_a_key_pressed_in_the_manual_gives_no_grade(grading):
    opened(grading)
    grading.press("4")
    assert grading.assignment.grading.count() == 0


def test_a_link_leads_to_its_page_with_pictures_that_fit(teacher):
    pages = opened(teacher)
    follow(pages, "Grade some yourself")
    assert pages.toPlainText().startswith("Grade some essays yourself")
    picture = pages.document().resource(QTextDocument.ResourceType.ImageResource.value, QUrl("../images/grade.png"))
    assert 600 < picture.deviceIndependentSize().width() < pages.viewport().width()
    assert pages.horizontalScrollBar().maximum() == 0
    teacher.click("Back")
    assert Path(pages.source().toLocalFile()) == CONTENTS


def test_a_link_to_a_section_of_the_reference_scrolls_to_it(teacher):
    pages = opened(teacher)
    follow(pages, "Put something right")
    follow(pages, "these details")
    assert pages.toPlainText().startswith("Installing") and pages.verticalScrollBar().value() > 0
    teacher.click("Contents")
    assert Path(pages.source().toLocalFile()) == CONTENTS
