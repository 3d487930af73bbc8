"""What each reader may see. Whatever leaves is made from what this module gives for its reader.

    `Family`      a student and their parents: sheets, zips, the parents' page
    `for_staff`   spreadsheets and the clipboard, of which a gradebook and the growth table take only the scores
    `for_anyone`  the class report

No reader gets a concern: only the window and the command line's own messages tell of one.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from aes_desk.exchange.students.mentions import Likeness, Mention, NameFinder, replaced
from aes_desk.exchange.students.names import name_words
from aes_desk.support.messages import listed
from aes_desk.values.marks import Mark, MarkKind, Remark, is_for_student
from aes_desk.values.results import FlagKind
from aes_desk.values.score_sheet import ScoreRow, ScoreSheet

_QUOTATION = re.compile(r'“[^“”]+”|"[^"]+"')


def for_staff(sheet: ScoreSheet) -> ScoreSheet:
    flags = (tuple(flag for flag in row.flags if flag.kind is not FlagKind.CONCERN) for row in sheet.rows)
    return replace(sheet, rows=tuple(replace(row, flags=own) for row, own in zip(sheet.rows, flags, strict=True)))


def for_anyone(sheet: ScoreSheet) -> ScoreSheet:
    rows = for_staff(sheet).rows
    nameless = (ScoreRow("", "", row.marks, row.flags, reviewed=row.reviewed, penalty=row.penalty) for row in rows)
    return replace(sheet, rows=tuple(nameless))


class Family:
    """The writers of one essay and their parents. They read of no other student, and see no flag and no range."""

    def __init__(self, students: NameFinder, own_names: Iterable[str], essay: str, task: str) -> None:
        """`task` is whatever the class was given to read, whose characters may have a classmate's name."""
        self._students, self._own_names = students, set(own_names)
        self._essay, self._task = _plain(essay), _plain(task)
        self.hid_a_name = False
        self.doubts: dict[str, None] = {}
        """The words that were let through, and may yet be a classmate's name."""

    def row(self, row: ScoreRow) -> ScoreRow:
        marks = tuple(mark and replace(mark, low=None, high=None) for mark in row.marks)
        return replace(row, marks=marks, flags=(), comment=self.words(row.comment))

    def marks(self, marks: Iterable[Mark]) -> list[Mark]:
        return [
            replace(mark, note=self.words(mark.note)) if mark.kind is MarkKind.HIGHLIGHT else mark
            for mark in filter(is_for_student, marks)
        ]

    def remarks(self, remarks: Iterable[Remark]) -> list[Remark]:
        return [replace(remark, text=self.words(remark.text)) for remark in remarks]

    def words(self, words: str) -> str:
        """The teacher's words, with "a classmate" for another student's name."""
        hidden: list[Mention] = []
        quotations = [each.span() for each in _QUOTATION.finditer(words) if _plain(each[0]) in self._essay]
        for mention in self._students.find(words):
            name = words[mention.start : mention.end]
            is_quoted = any(start < mention.start < end for start, end in quotations)
            if is_quoted or mention.names & self._own_names or _plain(name) in self._task:
                continue
            if mention.likeness is Likeness.DOUBTFUL or (
                mention.likeness is Likeness.PART and _plain(name) in self._essay
            ):
                self.doubts[name] = None
            elif hidden and words[hidden[-1].end : mention.start] in (" ", "-"):
                hidden[-1] = replace(hidden[-1], end=mention.end)
            else:
                hidden.append(mention)
        self.hid_a_name |= bool(hidden)
        return replaced(words, hidden, "a classmate")

    def notes(self, who: str) -> list[str]:
        """For the teacher, on what has passed through `words`."""
        hid = f"{who}: your words name another student, who is printed as “a classmate”."
        doubt = f"{who}: your words may name another student: {listed(self.doubts)}."
        return [hid] * self.hid_a_name + [doubt] * bool(self.doubts)


def _plain(text: str) -> str:
    """Words between spaces, so that one text is found in another only as whole words."""
    return " ".join(["", *name_words(re.sub(r"['’]s\b", "", text)), ""])
