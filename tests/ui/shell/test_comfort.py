from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QHeaderView, QSplitter, QTabBar, QWidget

from aes_desk.ui.theme import DARK, LIGHT, colours
from aes_desk.values.essays import Essay
from tests.assignment.helpers import batch
from tests.ui.teacher import cells


def test_hidden_names_show_nowhere(scored):
    scored.press("Ctrl+Shift+H")
    assert cells(scored.step.results.table, 0)[:2] == ["Essay 1", "Essay 2"]
    scored.go("Grade")
    scored.type("4")
    assert "Student" not in scored.sees() + scored.window.statusBar().currentMessage()
    assert not any("Student" in name for name in cells(scored.step.list.view, 0))


def test_hiding_names_covers_the_heading_of_an_essay(teacher):
    teacher.open_class(batch([Essay("1", "Student 01", "Student 01\n\nBikes are good.")]), source=False)
    teacher.press("Ctrl+Shift+H")
    assert teacher.step.pane.essay.view.toPlainText() == "••••••• ••\n\nBikes are good."
    teacher.go("Essays")
    assert cells(teacher.step.own.table, 2) == ["Bikes are good."]


def test_search_and_filter_narrow_the_list(grading):
    first = grading.step.pane.key
    grading.type("4")
    grading.press("Ctrl+F")
    grading.type("grapes student 01\n")
    assert cells(grading.step.list.view, 0) == ["Student 01"]
    assert grading.project.name(grading.step.pane.key) == "Student 01"
    assert grading.assignment.grading.count() == 1
    grading.step.list.search.query.clear()
    grading.step.list.search.filter.setCurrentText("Graded by me")
    assert cells(grading.step.list.view, 0) == [grading.project.name(first)]


def test_text_size_layout_and_appearance_are_remembered(grading):
    def text_size():
        return grading.step.pane.essay.view.textCursor().charFormat().font().pixelSize()

    usual = text_size()
    grading.press("Ctrl+=", "Ctrl+=")
    grading.step.findChild(QSplitter).moveSplitter(260, 1)
    grading.menu("Dark")
    try:
        grading.relaunch()
        assert text_size() == usual + 2
        assert grading.step.findChild(QSplitter).sizes()[0] == 260
        assert colours() is DARK
    finally:
        grading.menu("Light")
    assert colours() is LIGHT


def test_the_shortcut_sheet_opens_with_f1(grading):
    grading.press("F1")
    assert "Comment bank" in grading.sees()


def test_every_control_has_a_name_and_tab_comes_full_circle(scored):
    for step in ("Essays", "Grade", "Score", "Export"):
        scored.go(step)
        if step == "Grade":
            scored.wait(scored.step.pane.essay.card.isVisible)
        controls = [
            widget
            for widget in scored.window.findChildren(QWidget)
            if widget.isVisible() and widget.isEnabled() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            if not widget.focusProxy() and not isinstance(widget, QHeaderView)
        ]
        for widget in controls:
            has_own_text = isinstance(widget, QTabBar) or (isinstance(widget, QAbstractButton) and widget.text())
            assert widget.accessibleName() or has_own_text, (step, widget)
        reached = set()
        for _ in range(len(controls) + 1):
            scored.press("Tab")
            reached.add(QApplication.focusWidget())
        assert reached >= set(controls), step


def test_tab_crosses_the_grade_step_from_left_to_right(grading):
    step, visited = grading.step, []
    step.list.search.query.setFocus()
    while QApplication.focusWidget() is not step.tabs.tabBar() and len(visited) < 30:
        grading.press("Tab")
        visited.append(QApplication.focusWidget())
    landmarks = [step.list.view, step.pane.essay.view, step.pane.comment.text, step.tabs.tabBar()]
    assert [widget for widget in visited if widget in landmarks] == landmarks


def test_text_can_be_read_on_its_ground():
    def luminance(colour):
        channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    grounds = ("window", "surface", "hover", "accent_soft", "good_soft", "warning_soft", "danger_soft")
    pairs = [(ink, ground) for ink in ("text", "muted", "accent", "warning", "danger") for ground in grounds]
    for theme in (LIGHT, DARK):
        for pair in [*pairs, ("on_accent", "accent_fill"), ("text", "marker")]:
            darker, lighter = sorted(luminance(getattr(theme, name)) for name in pair)
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_enter_presses_the_button_that_has_the_keyboard(grading):
    grading.press("Shift+Down", "H", "Tab")
    assert QApplication.focusWidget().text() == "Cancel"
    grading.press("Return")
    assert grading.dialog is None
    assert grading.assignment.feedback.highlights(grading.step.pane.key) == []


def test_the_keys_grade_again_after_leaving_a_comment_with_the_mouse(grading):
    grading.type("cLater")
    grading.click("Skip")
    grading.type("4")
    assert grading.assignment.grading.count() == 1
