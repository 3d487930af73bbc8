"""Blackboard Original: its assignment download, with a receipt for each attempt, and its grade file."""

import re
from collections.abc import Sequence
from functools import partial
from os.path import commonprefix

from aes_desk.exchange.documents.extracted import ExtractedText
from aes_desk.exchange.documents.html import read_html
from aes_desk.exchange.grades.written import NUMBER, positive_number
from aes_desk.exchange.systems.system import (
    Display,
    GradeItem,
    Kind,
    Layout,
    Page,
    Parts,
    Submission,
    System,
    first_match,
    names_a_group,
)
from aes_desk.exchange.tables.headers import squashed
from aes_desk.exchange.tables.table import Table
from aes_desk.values.essays import Provenance

# The word before the time is "attempt", translated.
_FILE = re.compile(r"(?P<before>.+?_.+?)_(?P<word>[^\W\d_]+)_(?P<time>\d{4}(?:-\d\d){5})(?P<own>_.+|\.txt)")
_NAME_LINE = re.compile(r"[^:：\n]{1,40}[:：]\s*?(\S.*?)(?: ?\([^()\n]*\))? *\n")
_SECTION = re.compile(r"\n\n([^\n:：]{1,40})[:：][ \xa0]*\n")
_SENTENCE_BREAK = re.compile(r"[.!?]\s+\w")
_LONGEST_NOTICE = 150
_COLUMN = re.compile(
    rf"(?P<title>.+) \[[^\]:]+: (?P<varies>[^\d\]]+ )?(?P<maximum>{NUMBER}) ?(?P<display>[^\]]*)\] ?\|\d+"
)
_TOTALS = {"total", "weightedtotal", "overallgrade", "totaal", "gewogentotaal", "totalponderado", "gesamt"}
_DISPLAYS = {
    "score": Display.POINTS,
    "puntuacion": Display.POINTS,
    "percentage": Display.PERCENTAGES,
    "porcentaje": Display.PERCENTAGES,
    "letter": Display.LETTERS,
    "letra": Display.LETTERS,
}


class Blackboard(System):
    name = "Blackboard"

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        found = [first_match(_FILE, parts) for parts in paths]
        # Anyone may end a name with a word and the time, but then there are no receipts, or no one word.
        words = {"attempt"} | {each[0]["word"] for each in found if each and each[0]["own"] == ".txt"}
        words = words if len(words) <= 2 else {"attempt"}
        found = [each if each and each[0]["word"] in words else None for each in found]
        # The title is what all the names start with. A title and a username may both hold underscores.
        starts = [each[0]["before"].split("_")[:-1] for each in found if each]
        assignment = "_".join(commonprefix(starts))  # noqa: RUF071  Lists are compared piece by piece.
        attached = {(each[0]["before"], each[0]["time"]) for each in found if each and each[0]["own"] != ".txt"}
        return [each and self._submission(*each, assignment, attached) for each in found]

    def layout(self, table: Table) -> Layout | None:
        columns = {at: match for at, label in enumerate(table.labels) if (match := _COLUMN.fullmatch(label[:400]))}
        # A calculated column is out of "up to" some number.
        totals = {at for at, match in columns.items() if match["varies"] or squashed(match["title"]) in _TOTALS}
        items = {
            at: GradeItem(match["title"], positive_number(match["maximum"]), _DISPLAYS.get(squashed(match["display"])))
            for at, match in columns.items()
            if at not in totals
        }
        return Layout(items=items, totals=frozenset(totals)) if columns else None

    def _submission(
        self, match: re.Match[str], file: str, assignment: str, attached: set[tuple[str, str]]
    ) -> Submission:
        before, is_receipt = match["before"], match["own"] == ".txt"
        username = before.removeprefix(f"{assignment}_") if assignment else before.rpartition("_")[2]
        return Submission(
            username,
            "",
            tuple(map(int, match["time"].split("-"))),
            title=file.rpartition("/")[2],
            kind=Kind.RECEIPT if is_receipt else Kind.DOCUMENT,
            assignment=assignment,
            # A group's name stands in place of the username, which never has a space.
            group=username if " " in username or names_a_group(username) else "",
            provenance=Provenance(self.name, file),
            read_page=partial(_receipt, has_files=(before, match["time"]) in attached) if is_receipt else None,
        )


def _receipt(source: str, has_files: bool) -> Page:
    """In any language: lines about the attempt, then headed sections for typed text, comments and files."""
    source = source.replace("\r\n", "\n")
    sections = list(_SECTION.finditer(source))
    name = line[1] if (line := _NAME_LINE.match(source[:500])) else ""
    if not sections:
        # Alone, it may be a student's own text file that is named as if it were a receipt.
        return Page(None, name) if has_files else Page(ExtractedText(source))
    comments = [each for each in sections if each[1] == "Comments"] or sections[1:][-2:][:1]
    typed = source[sections[0].end() : comments[-1].start() if comments else None].strip()
    if "</" in typed:
        return Page(read_html(typed), name)
    # Where nothing was typed one plain sentence says so, or the section is missing and this is the list of files.
    is_brief = len(typed) < _LONGEST_NOTICE and (has_files or not _SENTENCE_BREAK.search(typed))
    translated = sections[0][1] != "Submission Field" and (is_brief or (has_files and len(sections) < 3))
    is_notice = translated or typed.startswith("There is no student submission text")
    return Page(ExtractedText(typed) if typed and not is_notice else None, name)
