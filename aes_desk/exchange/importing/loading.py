"""The slow first step of an import: from files or pasted text to tables or documents."""

import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from aes_desk.exchange.documents.formats import (
    PICTURE_ENDINGS,
    checked_text,
    ending,
    markup_source,
    read_document,
    read_lines,
)
from aes_desk.exchange.documents.html import html_grid, is_html
from aes_desk.exchange.files.content import (
    Decoded,
    Format,
    Unreadable,
    damage_reported,
    damaged,
    decode,
    format_of,
    read_bytes,
)
from aes_desk.exchange.files.walk import File, FileWalk
from aes_desk.exchange.importing.columns import essay_candidates
from aes_desk.exchange.importing.page_names import page_order
from aes_desk.exchange.importing.submissions import Documents, read_submissions
from aes_desk.exchange.systems.known import origins
from aes_desk.exchange.tables.delimited import check_size, text_table
from aes_desk.exchange.tables.headers import HeaderRole, exact_role
from aes_desk.exchange.tables.table import Table, is_prose, known_headers, make_table
from aes_desk.exchange.tables.workbooks import workbook_tables
from aes_desk.support.errors import (
    MAX_DOCUMENT_BYTES,
    MAX_MARKUP_BYTES,
    MAX_PILE_BYTES,
    MAX_PILE_PAGES,
    MAX_TABLE_BYTES,
    InputError,
)
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.values.essays import Essay, EssayBatch, Skipped
from aes_desk.values.pages import Page

Loaded = tuple[Table, ...] | Documents | EssayBatch
"""An `EssayBatch` is an earlier project's essays, which need no more reading."""

TABLE_ENDINGS = (".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
DOCUMENT_ENDINGS = (".docx", ".pdf", ".odt", ".rtf", ".html", ".htm", ".md", ".txt", *PICTURE_ENDINGS)
_PASTED = "The pasted text"


def load(paths: Sequence[Path], progress: Progress = silent, with_pages: bool = False) -> Loaded:
    """`with_pages` keeps scans and photographs, for a teacher to read."""
    progress("Opening", 0, 0)
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check its name.")
    with FileWalk(progress) as walk:
        if len(paths) == 1 and paths[0].is_file() and ending(paths[0].name) != ".zip":
            return _load_file(paths[0], walk, progress, with_pages)
        return _load_many(walk.files(paths), ", ".join(path.name for path in paths), progress, with_pages)


def _load_file(path: Path, walk: FileWalk, progress: Progress, with_pages: bool) -> Loaded:
    """A file by itself is taken for what it holds, whatever its ending."""
    name = path.name
    data = read_bytes(path, MAX_TABLE_BYTES, name)
    if not data or data.isspace():
        raise _empty(name)
    kind = format_of(data)
    if kind is Format.WORKBOOK or (kind in (Format.OTHER, Format.OLD_OFFICE) and ending(name) in TABLE_ENDINGS):
        return _sheets(data, name)
    if kind is Format.ZIP and ending(name) != ".pages":
        walk.archive(io.BytesIO(data), (name,), name)
        return _load_many(walk.files(()), name, progress, with_pages)
    may_be_table = kind is Format.OTHER and ending(name) in ("", ".txt", ".dat", ".html", ".htm")
    if may_be_table and (table := _table_in_prose((decoded := decode(data, name)).text, name)):
        return (_with_doubt(table, decoded),)
    return read_submissions([File((name,), name, lambda: data)], progress, with_pages)


def _load_many(files: list[File], chosen: str, progress: Progress, with_pages: bool) -> Loaded:
    if not files:
        raise InputError(f"{chosen} holds no files. Choose the folder or zip with the essays.")
    # A table that a student handed in is their submission, not a list of essays.
    handed_in = zip(files, origins([file.parts for file in files]), strict=True)
    sheets = dict.fromkeys(file for file, origin in handed_in if ending(file.name) in TABLE_ENDINGS and not origin)
    if len(sheets) == len(files):
        tables: list[Table] = []
        for done, file in enumerate(sheets):
            progress("Reading tables", done, len(sheets))
            tables += _sheets(file.read(), file.where)
        return tuple(tables)
    documents = read_submissions([file for file in files if file not in sheets], progress, with_pages)
    remedy = "If it holds grades, add it as the grade sheet; if essays, import it by itself."
    beside = tuple(Skipped(file.where, "It is a table, not one student's essay.", remedy) for file in sheets)
    return replace(documents, batch=replace(documents.batch, skipped=documents.batch.skipped + beside))


def load_pasted(text: str) -> Loaded:
    """Cells copied from a spreadsheet, or else one essay."""
    if not text.strip():
        raise InputError("The clipboard holds no text. Copy an essay, or cells from a spreadsheet, and paste again.")
    if table := _table_in_prose(text, _PASTED):
        return (table,)
    return Documents(EssayBatch((Essay("essay-1", "", checked_text(text, _PASTED)),), has_own_ids=False))


def load_pile(paths: Sequence[Path], progress: Progress = silent) -> tuple[Page, ...]:
    """Every page of these files, whoever wrote it. Text that a scanner has guessed at is passed over."""
    from aes_desk.exchange.documents.scans import read_pages

    pages: list[Page] = []
    for path in reported([paths[at] for at in page_order([path.name for path in paths])], "Reading pages", progress):
        found = read_pages(read_bytes(path, MAX_PILE_BYTES, path.name), path.name, progress, MAX_PILE_PAGES)
        if not found:
            raise InputError(f"{path.name} is no scan or photograph. Choose PDF, JPEG, PNG or HEIC files.")
        pages += found
    return tuple(pages)


def load_grade_sheet(path: Path) -> tuple[Table, ...]:
    return _sheets(read_bytes(path, MAX_TABLE_BYTES, path.name), path.name)


def load_text(path: Path) -> str:
    """A task or a reading passage."""
    return read_document(read_bytes(path, MAX_DOCUMENT_BYTES, path.name), path.name, path.name).text


def load_lines(path: Path) -> str:
    """A list of key points."""
    return read_lines(read_bytes(path, MAX_DOCUMENT_BYTES, path.name), path.name, path.name)


def _sheets(data: bytes, where: str) -> tuple[Table, ...]:
    kind = format_of(data)
    if kind is Format.WORKBOOK:
        tables = workbook_tables(data, where)
    elif kind is not Format.OTHER:
        raise Unreadable(where, "It is not a table, or is locked with a password.", "Save a copy as CSV or xlsx.")
    elif data.startswith(b"PK\x03\x04"):
        raise damaged(where)
    else:
        decoded = decode(data, where)
        tables = [_with_doubt(table, decoded)] if (table := _text_table(decoded.text, where)) else []
    if not tables:
        raise _empty(where)
    return tuple(tables)


def _with_doubt(table: Table, decoded: Decoded) -> Table:
    return replace(table, warnings=(*table.warnings, f"{table.title}: {doubt}")) if (doubt := decoded.doubt) else table


def _text_table(text: str, where: str) -> Table | None:
    if not is_html(text):
        return text_table(text, where)
    with damage_reported(where):
        grid = html_grid(markup_source(text.encode(), where))
    check_size(len(grid), max(map(len, grid), default=0), where)
    return make_table(grid, where)


def _table_in_prose(text: str, where: str) -> Table | None:
    """Text that may be one essay is a table only on good evidence, since prose has commas and tabs too."""
    if len(text) > MAX_MARKUP_BYTES and not _starts_with_header(text):
        return None
    try:
        table = _text_table(text, where)
    except InputError:
        if _starts_with_header(text):
            raise
        return None
    if table is None or len(table.header) < 2 or not table.rows or not essay_candidates(table):
        return None
    return table if _is_surely_table(table, text) else None


def _is_surely_table(table: Table, text: str) -> bool:
    """The fewer of its headers we know, the more evenly its rows must line up."""
    known, tabbed = known_headers(table.header), "\t" in text
    if known > (1 if HeaderRole.ESSAY in map(exact_role, table.header) or tabbed or '","' in text else 2):
        return True
    if len(table.rows) < 2 or not all(row.cells[0] and not is_prose(row.cells[0]) for row in table.rows):
        return False
    if not table.header_number:
        return tabbed and all(any(row.cells[1:]) for row in table.rows)
    return known > 0 and (tabbed or ',"' in text) and all(any(map(is_prose, row.cells)) for row in table.rows)


def _starts_with_header(text: str) -> bool:
    first = text[:1000].strip().partition("\n")[0]
    return any(known_headers(first.split(mark)) > 1 for mark in ",;\t")


def _empty(where: str) -> InputError:
    return InputError(f"{where} is empty. Choose the file that holds the essays or grades, or save it again.")
