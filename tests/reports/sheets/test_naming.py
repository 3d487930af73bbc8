import zipfile

from aes_desk.reports.sheets.saving import SheetOrder, save_sheets
from tests.exchange.samples import BIKES, RIVER, put, read, zipped
from tests.reports.pdfs import pages


def returned(assignment, folder, files):
    assignment.essays.add(read(put(folder, "download.zip", zipped(files))))
    notes = save_sheets(SheetOrder(assignment.state, "Floods", list(assignment.essays.all())), folder / "back.zip")
    with zipfile.ZipFile(folder / "back.zip") as archive:
        sheets = {name: " ".join(pages(put(folder, "one.pdf", archive.read(name)))) for name in archive.namelist()}
    return sheets, notes


def test_canvas_gets_each_sheet_under_its_students_and_attachments_ids(empty, tmp_path):
    typed = f"<html><body><h1>Floods: Jo Day</h1><div>{BIKES}</div></body></html>"
    sheets, notes = returned(empty, tmp_path, {"vegarosa_202_9001_essay.txt": RIVER, "dayjo_7_text.html": typed})
    assert set(sheets) == {"vegarosa_202_9001_Feedback.pdf", "Jo Day - Floods feedback.pdf"}
    assert "river floods" in sheets["vegarosa_202_9001_Feedback.pdf"]
    assert "hand them back: “Jo Day”" in notes[-1]


def test_each_member_of_a_moodle_group_gets_the_sheet(empty, tmp_path):
    folders = [f"Team A-{who}_assignsubmission_file" for who in ("Rosa Vega_311", "Jo Day_312")]
    sheets, _ = returned(empty, tmp_path, {f"{folder}/essay.txt": RIVER for folder in folders})
    assert len(empty.essays.all()) == 1
    assert set(sheets) == {f"{folder}_/Feedback.pdf" for folder in folders}
