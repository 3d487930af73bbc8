"""Google Forms and Microsoft Forms: a column for each question, and others headed after it."""

import re
from collections import defaultdict
from collections.abc import Callable

from aes_desk.exchange.systems.system import Layout, System
from aes_desk.exchange.tables.table import Table

_LONGEST_POINTS = 20


class GoogleForms(System):
    name = "Google Forms"

    def layout(self, table: Table) -> Layout | None:
        """A question's points are under "Question [Score]"."""
        questions = _questions(table, lambda header: header.rpartition(" [")[0])
        return Layout(questions=questions) if questions else None


class MicrosoftForms(System):
    name = "Microsoft Forms"

    def layout(self, table: Table) -> Layout | None:
        """A question's points are under "Points - Question", and "ID" numbers the response, not the student."""
        questions = _questions(table, lambda header: header.partition(" - ")[2])
        headers = table.plain_header
        if not {"starttime", "completiontime"} <= set(headers):
            return Layout(questions=questions) if questions else None
        return Layout(questions=questions, not_keys=frozenset(at for at, name in enumerate(headers) if name == "id"))


def _questions(table: Table, question_of: Callable[[str], str]) -> dict[int, int | None]:
    """The columns that others are headed after, each with the one of those that holds points."""
    headers = [" ".join(header.split()).casefold() for header in table.header]
    about = defaultdict(list)
    for at, header in enumerate(headers):
        about[question_of(header)].append(at)
    questions = {}
    for at, header in enumerate(headers):
        if header and header in about:
            # Two questions may have one title, so the search starts at the question.
            nearest = sorted(about[header], key=lambda other: (other - at) % len(headers))
            questions[at] = next((other for other in nearest if _may_hold_points(table, other)), None)
    return questions


def _may_hold_points(table: Table, column: int) -> bool:
    cells = table.values(column)
    return not cells or any(len(cell) < _LONGEST_POINTS and re.search(r"\d", cell) for cell in cells)
