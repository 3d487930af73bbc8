"""Downloads, and what a zip of feedback holds once each file is opened as its name says."""

import io
import zipfile

import docx

from aes_desk.assignment.intake.comparing import Decision, compare
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.reports.sheets.saving import SheetOrder, save_sheets
from tests.exchange.samples import put, read, zipped
from tests.reports.pdfs import text_of


def download(assignment, folder, files, verdict=None):
    """Returns the essays' keys. `verdict` settles each text that differs from the one that is there."""
    batch = read(put(folder, "download.zip", zipped(files)))
    clashes = compare(assignment.state, batch).clashes if verdict else {}
    assignment.essays.add(batch, {at: Decision(verdict, clash.keys[0]) for at, clash in clashes.items()})
    return list(assignment.essays.all())


def save(assignment, target, keys=None, **options):
    keys, owner = keys or list(assignment.essays.all()), Owner.of_project(assignment.id)
    return save_sheets(SheetOrder(assignment.state, "Essay 2", keys, **options, owner=owner), target)


def opened(name, data):
    if name.endswith(".docx"):
        document = docx.Document(io.BytesIO(data))
        return " ".join(each.text for each in (*document.paragraphs, *document.comments))
    return text_of(data) if name.endswith(".pdf") else data.decode("utf-8-sig")


def returned(assignment, folder, keys=None):
    """The text of each file in the zip, that of each sheet to hand back, and what the teacher is told."""
    notes = save(assignment, folder / "back.zip", keys)
    with zipfile.ZipFile(folder / "back.zip") as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        files = {name: opened(name, archive.read(name)) for name in archive.namelist()}
    by_hand = {file.name.partition(" - ")[0]: text_of(file) for file in folder.glob("back to hand back/*")}
    return files, by_hand, "\n".join(notes)
