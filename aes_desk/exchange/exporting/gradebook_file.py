"""A grade file that a teacher downloaded, in which single cells can be replaced and every other byte kept."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from aes_desk.exchange.documents.html.reader import is_html
from aes_desk.exchange.files.content import Format, Unreadable, decode, format_of, read_bytes
from aes_desk.exchange.tables.delimited import Delimited, checked_table, lines_of, split_text
from aes_desk.exchange.tables.table import Table
from aes_desk.support.errors import ExportError, InputError
from aes_desk.support.limits import MAX_TABLE_BYTES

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

    @property
    def decimal_mark(self) -> str:
        """The file's own, or failing any decimal the one that goes with its separator."""
        cells = [cell for row in self._split.grid for cell in row]
        commas, points = (sum(bool(re.fullmatch(rf"\d+[{mark}]\d\d?", cell)) for cell in cells) for mark in ",.")
        return "," if commas > points or (not points and self._split.delimiter == ";") else "."

    def with_cells(self, column: int, cells: Mapping[int, str]) -> bytes:
        """The file, with this column's cell replaced in each of the numbered rows."""
        lines = list(lines_of(self._text))
        ends = self._split.line_ends
        records = ["".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False)]
        for number, cell in cells.items():
            records[number - 1] = self._replaced(records[number - 1], column, cell)
        try:
            return self._mark + "".join(records).encode(self._encoding)
        except UnicodeEncodeError as error:
            raise ExportError(f"{self.path.name} cannot hold the scale's labels. Save it as CSV UTF-8.") from error

    def _replaced(self, record: str, column: int, cell: str) -> str:
        delimiter = self._split.delimiter
        field = re.compile(
            rf' *"(?:[^"]|"")*+"[ \xa0]*|[^{delimiter}\r\n]*' if self._split.quoted else rf"[^{delimiter}\r\n]*"
        )
        start = end = 0
        for at in range(column + 1):
            if at and not record.startswith(delimiter, end):  # The row left its last, empty cells out.
                record = record[:end] + delimiter + record[end:]
            start = end + bool(at)
            end = next(field.finditer(record, start)).end()
        if record[start:end].lstrip().startswith('"') or delimiter in cell or '"' in cell:
            cell = '"' + cell.replace('"', '""') + '"'
        return record[:start] + cell + record[end:]
