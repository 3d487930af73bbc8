"""Writes a class's sheets as one file to print, a folder, or a zip to upload."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from aes_desk.exchange.files.atomic import check_target, write_whole
from aes_desk.reports.fonts import unprinted_note
from aes_desk.reports.paper_size import PaperSize
from aes_desk.reports.sheets.cautions import cautions
from aes_desk.reports.sheets.classmates import Classmates, writers
from aes_desk.reports.sheets.contents import sheet_for
from aes_desk.reports.sheets.folder import SheetFolder, check_folder, stamp
from aes_desk.reports.sheets.naming import plain_names, upload_names
from aes_desk.reports.typesetting import joined, typeset
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import ExportError
from aes_desk.support.phrases import counted, listed
from aes_desk.support.progress import Progress, reported, silent


@dataclass(frozen=True)
class SheetOrder:
    state: ProjectState
    title: str
    keys: Sequence[int]
    paper: PaperSize = PaperSize.A4
    both_sides: bool = False
    """In one file, each student starts a new leaf."""
    concerns: frozenset[int] = frozenset()
    """The essays whose writers may need help. Only the notes for the teacher speak of them."""
    is_draft: bool = False


def check_destination(target: Path, inputs: Sequence[Path] = ()) -> None:
    if target.suffix.lower() in _FILES:
        check_target(target, inputs)
    else:
        check_folder(target)


def save_sheets(order: SheetOrder, target: Path, inputs: Sequence[Path] = (), progress: Progress = silent) -> list[str]:
    """The ending of `target` chooses the form. Returns what the teacher should know before handing the sheets out."""
    check_destination(target, inputs)
    if not order.keys:
        raise ExportError("There is no essay to write a sheet for.")
    essays, classmates = order.state.essays, Classmates(order.state)
    pdfs, notes = {}, cautions(order.state, order.keys, classmates, order.concerns)
    for key in reported(order.keys, "Laying out the sheets", progress):
        sheet = sheet_for(order.state, key, order.title, classmates, order.is_draft)
        page = typeset("sheet", asdict(sheet) | {"stamp": stamp(order.title, essays[key])}, order.paper)
        pdfs[key] = page.pdf
        if page.unprinted:
            notes.append(f"{sheet.name}: {unprinted_note(page.unprinted)}")
    return notes + _FILES.get(target.suffix.lower(), _as_folder)(order, pdfs, target)


def _as_one_file(order: SheetOrder, pdfs: Mapping[int, bytes], target: Path) -> list[str]:
    copies = (pdf for key, pdf in pdfs.items() for _ in writers(order.state, key))
    write_whole(target, joined(copies, order.both_sides))
    return []


def _as_zip(order: SheetOrder, pdfs: Mapping[int, bytes], target: Path) -> list[str]:
    essays, output = order.state.essays, io.BytesIO()
    names = plain_names(essays, order.title, is_draft=order.is_draft)
    uploads = {key: upload_names(order.state, key, order.is_draft) for key in pdfs}
    with zipfile.ZipFile(output, "w") as archive:
        for key, pdf in pdfs.items():
            for name in uploads[key] or [names[key]]:
                archive.writestr(name, pdf)
    write_whole(target, output.getvalue())
    by_hand = [essays[key].name or essays[key].id for key in pdfs if not uploads[key]]
    if by_hand and any(key in order.state.authorship and order.state.authorship[key].provenance for key in pdfs):
        return [f"Your learning system cannot take these sheets from the zip, so hand them back: {listed(by_hand)}."]
    return []


def _as_folder(order: SheetOrder, pdfs: Mapping[int, bytes], target: Path) -> list[str]:
    essays, folder = order.state.essays, SheetFolder(target, order.title)
    names = plain_names(essays, order.title, folder.others, order.is_draft)
    current = {name: stamp(order.title, essays[key]) for key, name in names.items()}
    folder.write({names[key]: pdf for key, pdf in pdfs.items()}, current)
    others = folder.other_sheets
    return [f"The folder also holds {counted(others, 'sheet')} of another assignment."] if others else []


_FILES = {".pdf": _as_one_file, ".zip": _as_zip}
