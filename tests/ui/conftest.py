import gc
import threading

import pytest
from PySide6.QtCore import QEvent

from aes_desk.ui.widgets.dialogs import Dialog
from tests.ui.teacher import Teacher
from tests.ui.usability import dialog_faults


def pytest_itemcollected(item):
    # Neither is about our code: the offscreen platform says the first of every window, and Wine causes the second.
    harmless = "This plugin does not support", "Failed to create a precise timer"
    item.add_marker(pytest.mark.qt_log_ignore(*harmless, extend=True))


@pytest.fixture(autouse=True)
def nothing_left_behind(qapp):
    before = set(threading.enumerate())
    yield
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # Here, and not on the next test's worker thread, where it would destroy Qt objects.
    gc.collect(1)
    leaked = [thread.name for thread in threading.enumerate() if thread not in before]
    assert not leaked, f"threads still running: {leaked}"


@pytest.fixture(autouse=True)
def every_dialog_is_usable(monkeypatch):
    """Holds for whichever dialogs a test happens to open, so that a new one cannot escape it."""
    faults, show = [], Dialog.open

    def checked(dialog):
        show(dialog)
        faults.extend(f"{dialog.windowTitle()}: {fault}" for fault in dialog_faults(dialog))

    monkeypatch.setattr(Dialog, "open", checked)
    yield
    assert not faults


@pytest.fixture
def teacher(nothing_left_behind, qtbot, tmp_path, monkeypatch):
    """At the start page."""
    teacher = Teacher(qtbot, tmp_path, monkeypatch)
    yield teacher
    teacher.quit()


@pytest.fixture
def grading(teacher):
    """On the Grade step, with the sample's class and earlier essays, and no grade yet."""
    teacher.open_class()
    return teacher


@pytest.fixture
def scored(teacher):
    """On the Score step, with twelve essays graded and the rest scored."""
    teacher.open_class(graded=12)
    teacher.score()
    return teacher
