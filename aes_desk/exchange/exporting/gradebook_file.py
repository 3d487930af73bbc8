"""A grade file that a teacher downloaded, in which single cells can be replaced and every other byte kept."""

import codecs
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from aes_desk.exchange.documents.html import is_html
from aes_desk.exchange.files.content import Format, Unreadable, decode, format_of, read_bytes
from aes_desk.exchange.systems.known import layout_of
from aes_desk.exchange.systems.system import Layout
from aes_desk.exchange.tables.delimited import Delimited, checked_table, lines_of, split_text
from aes_desk.exchange.tables.table import Table
from aes_desk.support.errors import MAX_TABLE_BYTES, ExportError, InputError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


@dataclass(frozen=True)
class Gradebook:
    path: Path
    table: Table
    _text: str
    _split: Delimited
    _mark: bytes
    _encoding: str

    @classmethod
    def open(cls, path: Path) -> "Gradebook":
        data = read_bytes(path, MAX_TABLE_BYTES, path.name)
        if format_of(data) is not Format.OTHER or is_html((decoded := decode(data, path.name)).text):
            remedy = "Use the file as your learning system downloads it, or save this one as CSV."
            raise Unreadable(path.name, "Only a grade file of separated text can be filled in.", remedy)
        split = split_text(decoded.text, path.name)
        table = checked_table(split, path.name)
        if table is None or not table.rows:
            raise InputError(f"{path.name} lists no students. Download the grade file again.")
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        return cls(path, table, decoded.text, split, mark, _MARKS.get(mark, decoded.encoding))

    @cached_property
    def decimal_mark(self) -> str:
        """The file's own, or failing any decimal the one that goes with its separator."""
        cells = [cell for row in self._split.grid for cell in row]
        commas, points = (
            sum(bool(re.fullmatch(rf"\d+[{mark}](?:\d\d?|\d{{5}}) ?%?", cell)) for cell in cells) for mark in ",."
        )
        return "," if commas > points or (not points and self._split.delimiter == ";") else "."

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.table)

    @property
    def can_narrow(self) -> bool:
        return bool(self.layout.upload_columns)

    def filled(self, column: int, cells: Mapping[int, str], narrow: bool = False) -> bytes:
        """The file, with this column's cell replaced in each of the numbered rows.

        A narrow file has only those rows, since an empty or stale cell would be uploaded over a newer grade.
        """
        lines = list(lines_of(self._text))
        ends = self._split.line_ends
        records = ["".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
        for number, cell in cells.items():
            fields, ending = self._fields(records[number - 1], column)
            fields[column] = self._quoted_like(fields[column], cell)
            records[number - 1] = self._split.delimiter.join(fields) + ending
        if narrow:
            columns = sorted({*self.layout.upload_columns, column})
            records = [self._narrowed(records[number - 1], columns) for number in (*self._heading(), *sorted(cells))]
        try:
            return self._mark + "".join(records).encode(self._encoding)
        except UnicodeEncodeError as error:
            raise ExportError(f"{self.path.name} cannot hold the scale's labels. Save it as CSV UTF-8.") from error

    def _heading(self) -> list[int]:
        """The numbers of the header's row and of the row of points possible."""
        table, start = self.table, self.table.header_number
        below = enumerate(self._split.grid[start:], start + 1) if table.points else ()
        return [start, *[number for number, cells in below if cells and cells[0].strip() == table.points[0]][:1]]

    def _narrowed(self, record: str, columns: Sequence[int]) -> str:
        fields, ending = self._fields(record, columns[-1])
        return self._split.delimiter.join(fields[at] for at in columns) + ending

    def _fields(self, record: str, last: int) -> tuple[list[str], str]:
        """Each with its quotation marks, and the line's end. A row may have left its last, empty cells out."""
        delimiter = self._split.delimiter
        bare = rf"[^{delimiter}\r\n]*"
        field = re.compile(rf' *"(?:[^"]|"")*+"[ \xa0]*|{bare}' if self._split.quoted else bare)
        fields, end = list[str](), -1
        while not fields or record.startswith(delimiter, end):
            found = next(field.finditer(record, end + 1))
            fields.append(found[0])
            end = found.end()
        return fields + [""] * (last + 1 - len(fields)), record[end:]

    def _quoted_like(self, field: str, cell: str) -> str:
        needs_quotes = field.lstrip().startswith('"') or any(mark in cell for mark in f'{self._split.delimiter}"\r\n')
        return '"' + cell.replace('"', '""') + '"' if needs_quotes else cell
