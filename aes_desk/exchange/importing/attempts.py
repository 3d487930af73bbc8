"""Of the rows that one student has in a table, the one to read: the latest, wherever it stands."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from aes_desk.exchange.documents.formats import is_link
from aes_desk.exchange.importing.columns import attempt_column
from aes_desk.exchange.students.evidence import is_revision
from aes_desk.exchange.students.keys import parse_key
from aes_desk.exchange.students.names import NameFit, fit, parse_name
from aes_desk.exchange.tables.cells import cell_text
from aes_desk.exchange.tables.choices import ChoiceNeeded
from aes_desk.exchange.tables.headers import HeaderRole, words
from aes_desk.exchange.tables.table import Student, Table
from aes_desk.exchange.tables.timestamps import DateOrder, are_dates, read_timestamps
from aes_desk.languages.known import placeholder_cause
from aes_desk.support.messages import listed, quoted
from aes_desk.values.essays import Skipped

_HANDED_IN = re.compile(r"submi|complet|finish|handed|turned|received|abgabe|entrega|envi|remis")
_ANOTHER_DATE = re.compile(r"birth|dob|geburt|naissance|nacimiento|due|deadline|grade|bewertung|access|taken")
_TIME_OF_DAY = re.compile(r"\d\d?(?::\d\d){1,2}(?:\s?[ap]\.?m\.?)?", re.IGNORECASE)
_SAMPLE = 20
_MOST_COMPARED = 20


@dataclass
class Attempts:
    table: Table
    essay_column: int
    order: DateOrder | None = None
    """How to read a date such as 3/4/2026. It is filled in if it had to be guessed."""
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def latest(self, writers: Sequence[Student]) -> list[Student]:
        """One row for each student, in the order in which they first appear."""
        kept, ambiguous, undated = [], [], []
        for rows in self._by_student(writers):
            # A later form that was sent empty, or with only a link or a note, takes nothing back.
            written = [each for each in rows if len(rows) > 1 and self._holds_essay(each)] or rows
            chosen = written[0]
            if len({each.row.cells for each in written}) > 1:
                picks = {order: self._last(written, timestamps) for order, timestamps in self._interpretations.items()}
                chosen = next(iter(picks.values()))
                ambiguous += [chosen.label] if any(pick is not chosen for pick in picks.values()) else []
                undated += [] if self._can_order(written) else [chosen.label]
            kept.append(chosen)
            often = "twice" if len(rows) == 2 else f"{len(rows):,} times"
            reason = f"{chosen.label} is in the table {often}, and row {chosen.row.number} was read."
            others = (self.table.place(each.row) for each in rows if each is not chosen)
            self.skipped += [Skipped(place, reason, "To use this row, delete the other.") for place in others]
        self._warn(ambiguous, undated)
        return kept

    def _holds_essay(self, writer: Student) -> bool:
        cell = cell_text(writer.row.cells[self.essay_column])
        return bool(cell.strip("-")) and not is_link(cell) and not placeholder_cause(cell, writer.name)

    def _warn(self, ambiguous: list[str], undated: list[str]) -> None:
        if ambiguous:
            self.order = next(iter(self._interpretations))
            self.warnings.append(
                f"{self.table.title}: the dates are ambiguous, since the day or the month may come first, and that "
                f"decides which is the latest response of {listed(ambiguous)}. They were read {self.order}, which "
                "puts them closest together. Check it, and choose the order of dates if it is wrong."
            )
        if undated:
            self.warnings.append(
                f"{self.table.title}: the dates do not say which is the latest response of {listed(undated)}. "
                "The lower row was read."
            )

    def _by_student(self, writers: Sequence[Student]) -> list[list[Student]]:
        found: list[list[Student]] = []
        by_clue: dict[tuple, list[list[Student]]] = defaultdict(list)
        for writer in writers:
            keys = [parse_key(key) for key in writer.keys]
            clues: list[tuple] = [
                (at, key.exact) for at, key in enumerate(keys) if key.domain or (key.exact and not at)
            ]
            clues += [(parse_name(writer.name).words,)] if writer.name and not clues else []
            earlier = (rows for clue in clues for rows in by_clue[clue][-_MOST_COMPARED:])
            own = next((rows for rows in earlier if self._is_one_student(rows[0], writer)), None)
            if own is None:
                found.append(own := [])
                for clue in clues:
                    by_clue[clue].append(own)
            own.append(writer)
        return found

    def _is_one_student(self, first: Student, second: Student) -> bool:
        """For two rows with an id, an address or else a name in common."""
        ids = ["".join(each.keys[:1]) for each in (first, second)]
        same_id = bool(ids[0]) and ids[0].casefold() == ids[1].casefold()
        if same_id and first.row.cells == second.row.cells:
            return True
        prompts = self.table.having(HeaderRole.PROMPT)[:1]
        one_prompt = all(first.row.cells[at] == second.row.cells[at] for at in prompts)
        if not (one_prompt and (self._attempt_column is not None or self._time_column is not None)):
            if ids[0] and ids[0] == ids[1]:
                raise self._clash(first, second, "id_column" if one_prompt else "where")
            return False
        if re.fullmatch(r"[\d.,]+E\+\d+", ids[0], re.IGNORECASE) and same_id:
            raise self._clash(first, second, "id_column")
        if not any(first.keys):
            # Two students may share a name, but not a number that stands in its place.
            return first.name.isdigit() or is_revision(*(each.row.cells[self.essay_column] for each in (first, second)))
        addresses = [{key.casefold() for key in each.keys if "@" in key} for each in (first, second)]
        named = bool(first.name and second.name)
        agreement = fit(parse_name(first.name), parse_name(second.name)) if named else NameFit.NONE
        if not same_id:
            # Siblings may write from one parent's address.
            return agreement >= NameFit.MIDDLE_NAME or (not named and not all(ids))
        if all(addresses) and addresses[0].isdisjoint(addresses[1]):
            return agreement >= NameFit.MIDDLE_NAME
        return not named or agreement >= (NameFit.SHORTENED if all(addresses) else NameFit.PART)

    def _clash(self, first: Student, second: Student, choice: str) -> ChoiceNeeded:
        key = first.keys[0]
        if re.fullmatch(r"[\d.,]+E\+\d+", key, re.IGNORECASE):
            remedy = "A spreadsheet has shortened long ids: download the file again, and do not save it from there."
        else:
            remedy = "Give each essay its own id, take one prompt at a time, or choose another id column or none."
        places = f"{self.table.title}, rows {first.row.number} and {second.row.number}"
        return ChoiceNeeded(f"{places} have the same id, {quoted(key)}. {remedy}", choice)

    def _rank(self, writer: Student, timestamps: Mapping[str, datetime]) -> tuple[int, float]:
        """By the attempt's number and then its time, with 0 for either that is not known."""
        cells = writer.row.cells
        number = re.search(r"\d{1,9}", "" if self._attempt_column is None else cells[self._attempt_column])
        when = timestamps.get(self._when(cells))
        return int(number[0]) if number else 0, when.timestamp() if when else 0

    def _last(self, rows: Sequence[Student], timestamps: Mapping[str, datetime]) -> Student:
        """Failing dates, the lowest: a form lists responses as they arrive."""
        if any(self._rank(each, timestamps) == (0, 0) for each in rows):
            return rows[-1]
        return max(reversed(rows), key=lambda each: self._rank(each, timestamps))

    def _can_order(self, rows: Sequence[Student]) -> bool:
        ranks = [self._rank(each, next(iter(self._interpretations.values()))) for each in rows]
        return (0, 0) not in ranks and ranks.count(max(ranks)) == 1

    @cached_property
    def _attempt_column(self) -> int | None:
        return attempt_column(self.table)

    @cached_property
    def _time_column(self) -> int | None:
        """The column that says when a row was handed in: by its header, or else by its cells."""
        table = self.table
        headers = table.plain_header
        named = [at for at in table.having(HeaderRole.WHEN) if at != self._attempt_column]
        others = [at for at, header in enumerate(headers) if not _ANOTHER_DATE.search(header)]
        others.sort(key=lambda at: not _HANDED_IN.search(headers[at]))
        return next((at for at in named + others if self._holds_dates(at, at in named)), next(iter(named), None))

    def _when(self, cells: Sequence[str]) -> str:
        """The time of day may have a column of its own, after the date's."""
        if self._time_column is None:
            return ""
        date, *after = cells[self._time_column : self._time_column + 2]
        return f"{date} {after[0]}" if date and ":" not in date and after and _TIME_OF_DAY.fullmatch(after[0]) else date

    def _holds_dates(self, column: int, headed: bool) -> bool:
        # A spreadsheet's bare number for a date looks like an id.
        sample = {cell for cell in self.table.values(column)[:_SAMPLE] if headed or not cell.isdigit()}
        return are_dates(sample) and (headed or len(sample) > 1 or "date" in words(self.table.header[column][:200]))

    @cached_property
    def _interpretations(self) -> dict[DateOrder, dict[str, datetime]]:
        """The possible interpretations of the dates. A class hands in within days, so the closest together is first."""
        found = read_timestamps(filter(None, (self._when(row.cells) for row in self.table.rows)))
        if self.order in found:
            return {self.order: found[self.order]}

        def span(order: DateOrder) -> float:
            times = [when.timestamp() for when in found[order].values()]
            return max(times, default=0) - min(times, default=0)

        return {order: found[order] for order in sorted(found, key=span)}
