import re

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from aes_desk.ui.annotation.essay_view import EssayView, shared_format

LONG = "\n\n".join(
    f"Paragraph {number} 🙂 has a slip{number} in it. " + "More words follow. " * 12 for number in range(150)
)
SLIPS = [each.span() for each in re.finditer(r"slip\d+", LONG)]


@pytest.fixture
def view(qtbot):
    qtbot.addWidget(view := EssayView())
    view.resize(600, 400)
    view.show()
    view.show_text(LONG, 16)
    view.show_styles((*place, shared_format()) for place in SLIPS)
    return view


def drawn(view):
    return [each.cursor.selectedText() for each in view.extraSelections()]


def in_sight(view):
    area = view.viewport()
    first, last = view.position_at(QPoint()), view.position_at(QPoint(area.width(), area.height()))
    return {LONG[start:end] for start, end in SLIPS if first < end and start < last}


def test_whatever_comes_into_sight_has_its_style_and_what_is_far_off_costs_nothing(view):
    seen = set()
    for pages in [0, *[0.85] * 120, *[-0.2] * 40, -30]:
        view.scroll_by(pages)
        seen |= in_sight(view)
        assert in_sight(view) <= set(drawn(view)) and len(drawn(view)) < 40
        view.finish_layout()
    assert len(seen) == len(SLIPS)


def test_a_jump_and_a_larger_window_bring_their_styles_too(view):
    view.moveCursor(QTextCursor.MoveOperation.End)
    assert "slip149" in drawn(view)
    view.scroll_to(SLIPS[70][0])
    view.resize(700, 3000)
    assert len(in_sight(view)) > 15 and in_sight(view) <= set(drawn(view))


def test_a_style_that_is_longer_than_the_window_is_drawn_wherever_it_shows(view):
    view.show_styles([(0, len(LONG), shared_format())])
    view.scroll_to(SLIPS[100][0])
    assert all(slip in drawn(view)[0] for slip in in_sight(view)) and "slip100" in in_sight(view)


def test_the_next_essay_starts_at_its_top_with_no_style_and_a_short_one_has_nothing_to_scroll(view):
    view.scroll_to(SLIPS[100][0])
    assert view.verticalScrollBar().isEnabled()
    view.show_text("A short one.", 16)
    assert (drawn(view), view.verticalScrollBar().value(), view.verticalScrollBar().isEnabled()) == ([], 0, False)


@pytest.mark.parametrize("slip", [30, 100, 140])
def test_a_place_in_a_text_that_has_only_just_been_set_is_brought_near_the_top_and_stays(qtbot, slip):
    qtbot.addWidget(view := EssayView())
    view.resize(600, 400)
    view.show()
    view.show_text(LONG, 16)
    view.scroll_to(SLIPS[slip][0])
    for _ in range(2):
        assert 0 <= view.cursorRect(view.cursor_over(*SLIPS[slip])).top() < 200
        QApplication.processEvents()
