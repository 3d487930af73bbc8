import csv
import threading
from dataclasses import replace

import pypdfium2
from PIL import Image
from PySide6.QtGui import QImage

from aes_desk.assignment.people.sections import with_roster
from aes_desk.exchange.documents.scans import read_pages
from aes_desk.storage.pictures import read_picture
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Enrolment, Identity
from tests.assignment.helpers import batch, essays
from tests.exchange.samples import photo, put, scanned, shades, zipped


def papers(teacher):
    found = teacher.assignment.essays.all().values()
    return {essay.name: shades(essay.pages, read_picture) for essay in found if essay.pages}


def test_a_pile_is_given_out_by_keyboard(teacher):
    teacher.open_class(batch(essays(2)), source=False)
    roster = [Enrolment(name, Identity(name), "9B") for name in ("Ana Ruiz", "Dev Shah")]
    teacher.assignment.start_from(with_roster(teacher.assignment.state, roster))
    teacher.go("Essays")
    teacher.will_choose(put(teacher.folder, "pile.pdf", scanned(10, 20, 30, 40, 50, 60)))
    teacher.step.split_button.click()
    teacher.settle()
    teacher.type("sh\n")
    teacher.press("Del", "Return")
    teacher.type("ana\nana\n")
    teacher.press("Left")
    teacher.type("Eli Moss\n")
    teacher.press("Ctrl+Return")
    assert papers(teacher) == {"Dev Shah": [10, 30], "Ana Ruiz": [40], "Eli Moss": [50], "Unsorted pages": [60]}
    assert "“Unsorted pages”" in teacher.step.unclaimed.text() and "Eli" not in teacher.step.unclaimed.text()


def test_a_scan_is_read_turned_graded_and_handed_back(teacher, monkeypatch):
    threads, load = set(), Image.Image.convert
    monkeypatch.setattr(Image.Image, "convert", lambda *given: threads.add(threading.current_thread()) or load(*given))
    teacher.open_class(batch(essays(2), {"s0": 3, "s1": 4}), source=False)
    teacher.go("Essays")
    files = {"Ana Ruiz.pdf": scanned(10, 20), "Dev Shah.jpg": photo(30)}
    teacher.step.import_essays([put(teacher.folder, "work.zip", zipped(files))])
    teacher.finish_import()
    teacher.go("Export")
    assert "On paper, and still to grade: “Ana Ruiz”, “Dev Shah”." in teacher.sees()
    teacher.click("Grade them")
    pane = teacher.step.pane
    area, (first, _) = pane.essay.pages.area, teacher.assignment.essays[pane.key].pages
    assert "2 pages on paper" in pane.header.detail.text() and "Not an essay" not in teacher.sees()
    teacher.press("Ctrl+Shift+R", "Ctrl++")
    teacher.wait(lambda: isinstance(area.images.get(replace(first, turns=1), (0, ""))[1], QImage))
    assert area.images[replace(first, turns=1)][1].width() > area.images[replace(first, turns=1)][1].height()
    assert area.horizontalScrollBar().maximum() > 0 and threading.main_thread() not in threads
    teacher.type("52")
    scores = teacher.export("Save as CSV", "scores.csv").read_text("utf-8-sig").splitlines()
    assert "still to grade" not in teacher.sees()
    rows = [(row["name"], row["score"], row["flags"]) for row in csv.DictReader(scores)]
    assert rows[2:] == [("Ana Ruiz", "5", ""), ("Dev Shah", "2", "")]
    with pypdfium2.PdfDocument(teacher.export("Save the sheets", "sheets.pdf").read_bytes()) as printed:
        drawn = [each.get_bounds() for page in printed for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])]
    assert [right - left > top - bottom for left, bottom, right, top in drawn] == [True, False, False]


def test_a_class_that_is_all_on_paper_is_graded_by_hand_and_reported(teacher):
    teacher.open_class(batch([Essay(n, n, "", pages=read_pages(photo(ord(n)), n)) for n in "abc"]), source=False)
    teacher.type("4")
    teacher.go("Score")
    teacher.settle()
    assert "2 essays to grade by hand" in teacher.sees()
    teacher.go("Grade")
    teacher.type("25")
    assert teacher.export("Save the report", "report.pdf").read_bytes().startswith(b"%PDF")


def test_a_redraft_on_paper_is_shown_beside_the_typed_draft(teacher):
    teacher.open_class(batch(essays(1), {"s0": 3}), source=False)
    teacher.go("Essays")
    teacher.will_choose(put(teacher.folder, "pile.pdf", scanned(200)))
    teacher.step.split_button.click()
    teacher.settle()
    teacher.type("stu\n")
    teacher.press("Ctrl+Return")
    assert "New · 1 page on paper" in teacher.sees()
    teacher.click("Keep as a revision")
    teacher.click("Import")
    teacher.go("Grade")
    teacher.press("Ctrl+D")
    teacher.settle()
    assert "Draft 2 · 1 page on paper" in teacher.sees() and teacher.dialog.later.pages.isVisible()
    assert papers(teacher) == {"Student 00": [200]} and not teacher.assignment.grading.count()
