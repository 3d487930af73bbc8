"""Brightspace (D2L): its assignment download, in folders or flat, and its grade file."""

import re
from collections.abc import Sequence

from aes_desk.exchange.grades.written import NUMBER, positive_number
from aes_desk.exchange.systems.system import Display, GradeItem, Layout, Parts, Submission, System, extra, first_match
from aes_desk.exchange.tables.headers import squashed
from aes_desk.exchange.tables.table import Table
from aes_desk.exchange.tables.timestamps import read_timestamps
from aes_desk.values.essays import Provenance

# The time has lost its colon, which a file's name cannot hold.
_PREFIX = re.compile(
    r"(?P<prefix>(?P<id>\d+)-\d+ - (?P<who>.+?) ?- (?P<date>(?:(?! - ).){0,30}?\d{4}(?:(?! - ).){0,12}?),? "
    r"(?P<hour>\d\d?)[_.:h]?(?P<minute>\d\d)(?:\s?(?P<half>[ap])\.?\s?m\.?)?)(?: - (?P<own>.+))?",
    re.IGNORECASE,
)
_ITEM = re.compile(r"(?P<title>.+?) (?P<shown>Points Grade|Grade Symbol|Scheme Symbol)(?: <(?P<about>.*)>)?", re.I)
_MAXIMUM = re.compile(rf"Max ?Points: ?({NUMBER})", re.I)
_TOTAL = re.compile(
    r"(?:Calculated|Adjusted) Final Grade| Subtotal | (?:Numerator|Denominator)\b|<(?:Calculated|Formula)", re.I
)
# A scheme's symbols may be letters or percentages, which only its cells show.
_DISPLAYS = {"pointsgrade": Display.POINTS, "gradesymbol": Display.LETTERS}
_KEYS = ("orgdefinedid", "username")


class Brightspace(System):
    name = "Brightspace"

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        matches = [first_match(_PREFIX, parts) for parts in paths]
        attempts = _attempts({_when(each[0]) for each in matches if each})
        found = [
            each and self._submission(parts, *each, attempts.get(_when(each[0]), ()))
            for each, parts in zip(matches, paths, strict=True)
        ]
        index = extra("It is Brightspace's list of the submissions, not an essay.") if any(found) else None
        return [
            each or (index if parts[-1] == "index.html" else None) for each, parts in zip(found, paths, strict=True)
        ]

    def layout(self, table: Table) -> Layout | None:
        headers = table.plain_header
        ends = [at for at, header in enumerate(headers) if header == "endoflineindicator"]
        if not ends and not any("numericmaxpoints" in header for header in headers):
            return None
        totals = {at for at, label in enumerate(table.labels) if _TOTAL.search(label)}
        found = {at: match for at, label in enumerate(table.labels) if (match := _ITEM.fullmatch(label[:400]))}
        in_points = {match["title"] for match in found.values() if squashed(match["shown"]) == "pointsgrade"}
        keys = tuple(headers.index(key) for key in _KEYS if key in headers)
        remedy = "Export the grades again with “Points grade” ticked, and fill that column."
        return Layout(
            items={at: _item(match, in_points) for at, match in found.items() if at not in totals},
            totals=frozenset(totals),
            keys=keys,
            key_prefix="#",
            upload_columns=(*keys, *ends) if keys and ends else (),
            not_uploaded={at: remedy for at, match in found.items() if squashed(match["shown"]) == "schemesymbol"},
        )

    def returned_name(self, file: str, name: str) -> str | None:
        """Its "Add Feedback Files" goes by the numbers that start a downloaded name."""
        match = _PREFIX.fullmatch(file.partition("/")[0])
        return match and f"{match['prefix']}{' - ' if match['own'] else '/'}{name}"

    def _submission(self, parts: Parts, match: re.Match[str], file: str, attempt: tuple[int, ...]) -> Submission:
        # A group's name comes before that of the member who handed in. Some schools put the student's number there.
        before, _, name = match["who"].rpartition(" - ")
        group = "" if re.fullmatch(r"\w*\d{4}\w*", before) else before
        provenance = Provenance(self.name, file)
        return Submission(match["id"], name, attempt, title=parts[-1], group=group, provenance=provenance)


def _when(match: re.Match[str]) -> str:
    return f"{match['date']} {match['hour']}:{match['minute']} {match['half'] + 'm' if match['half'] else ''}"


def _attempts(whens: set[str]) -> dict[str, tuple[int, ...]]:
    """Each one's place in time. Empty where that depends on which number is the month: such files are one attempt."""
    first, *others = (sorted(sorted(moments), key=moments.__getitem__) for moments in read_timestamps(whens).values())
    return {when: (at,) for at, when in enumerate(first)} if all(other == first for other in others) else {}


def _item(match: re.Match[str], in_points: set[str]) -> GradeItem:
    """Beside an item's points, its symbol is only another view of them."""
    display = _DISPLAYS.get(squashed(match["shown"]))
    maximum = _MAXIMUM.search(match["about"] or "")
    title = match["title"] if display is Display.POINTS or match["title"] not in in_points else ""
    return GradeItem(title, positive_number(maximum[1]) if maximum else None, display)
