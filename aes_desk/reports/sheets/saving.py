"""Writes a class's sheets as one file to print, a folder, or a zip to upload."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from aes_desk.assignment.scoring.concerns import concerns
from aes_desk.exchange.exporting.ownership import Owner
from aes_desk.exchange.files.atomic import check_target, write_whole
from aes_desk.exchange.systems.moodle import Moodle
from aes_desk.reports.sheets.contents import ALL_PARTS, Sheet, SheetParts, sheet_for, writers
from aes_desk.reports.sheets.documents import as_text, as_word
from aes_desk.reports.sheets.families import Families
from aes_desk.reports.sheets.folder import SheetFolder, check_folder, plain_names, stamp
from aes_desk.reports.sheets.uploads import MOODLE_NOTE, ByHand, Delivery, Uploads
from aes_desk.reports.typesetting import PaperSize, joined, typeset, unprinted_notes
from aes_desk.storage.state import ProjectState
from aes_desk.support.errors import ExportError
from aes_desk.support.messages import Progress, counted, quoted, reported, silent

_FILES = (".pdf", ".zip")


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
    parts: SheetParts = ALL_PARTS
    owner: Owner = field(kw_only=True)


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
    order.owner.check(target)
    state, families = order.state, Families(order.state)
    sheets, pdfs, notes = {}, {}, []
    if worrying := sorted({*order.concerns, *concerns(state)}.intersection(order.keys)):
        notes.append(
            f"Think before a sheet goes home for {_every(writers(state, key)[0] for key in worrying)}. It says "
            "nothing of the concern, but it holds the student’s own words."
        )
    for key in reported(order.keys, "Laying out the sheets", progress):
        reader = families.of(key)
        sheets[key] = sheet = sheet_for(state, key, order.title, reader, order.is_draft, order.parts)
        page = typeset("sheet", asdict(sheet) | {"stamp": stamp(order.owner, state, key)}, order.paper)
        pdfs[key] = page.pdf
        notes += reader.notes(sheet.name)
        notes += [f"{sheet.name}: {note}" for note in unprinted_notes(page)]
    if target.suffix.lower() not in _FILES:
        others = _save_folder(order, pdfs, target)
        return notes + [f"The folder also holds {counted(others, 'sheet')} of another assignment."] * bool(others)
    if target.suffix.lower() == ".zip":
        data, on_uploading = _zipped(order, sheets, pdfs, target)
        # The window shows only the first few notes.
        notes[bool(worrying) : bool(worrying)] = on_uploading
    else:
        data = joined((pdf for key, pdf in pdfs.items() for _ in writers(state, key)), order.both_sides)
    with order.owner.writing(target):
        write_whole(target, data)
    return notes


def _zipped(
    order: SheetOrder, sheets: Mapping[int, Sheet], pdfs: Mapping[int, bytes], target: Path
) -> tuple[bytes, list[str]]:
    """The sheets that cannot be uploaded are saved in a folder beside it."""
    uploads, files = Uploads(order.state, order.is_draft), {}
    systems = {system for key in pdfs for system in uploads.systems(key)}
    names = plain_names(order.state.essays, order.title, is_draft=order.is_draft)
    left_out, who = {}, defaultdict[ByHand, list[str]](list)
    for key, pdf in pdfs.items():
        delivery = uploads.delivery(key) if systems else Delivery([names[key]])
        for path in delivery.paths:
            is_word, is_text = path.endswith(".docx"), path.endswith(".txt")
            files[path] = as_word(sheets[key], order.paper) if is_word else as_text(sheets[key]) if is_text else pdf
        for writer, reason in delivery.by_hand:
            left_out[key] = pdf
            who[reason].append(writer.label)
    folder, notes = target.with_name(f"{target.stem} to hand back"), []
    if left_out or folder.is_dir():
        _save_folder(order, left_out, folder, gone=pdfs.keys() - left_out.keys())
        with suppress(OSError):
            folder.rmdir()  # Only if it is empty.
    if left_out:
        which = "Some sheets are not in the zip" if files else "No sheet can be uploaded, so the zip is empty"
        reasons = (f"• {reason}: {_every(labels)}." for reason, labels in who.items())
        notes.append(
            "\n".join([f"{which}. They are in the folder “{folder.name}”: hand them back yourself.", *reasons])
        )
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return output.getvalue(), notes + [MOODLE_NOTE] * (Moodle.name in systems and bool(files))


def _save_folder(order: SheetOrder, pdfs: Mapping[int, bytes], target: Path, gone: Collection[int] = ()) -> int:
    """Returns how many sheets of other assignments it holds."""
    folder = SheetFolder(target, order.owner)
    names = plain_names(order.state.essays, order.title, folder.others, order.is_draft)
    current = {name: stamp(order.owner, order.state, key) for key, name in names.items() if key not in gone}
    folder.write({names[key]: pdf for key, pdf in pdfs.items()}, current)
    return folder.other_sheets


def _every(names: Iterable[str]) -> str:
    return ", ".join(map(quoted, names))
