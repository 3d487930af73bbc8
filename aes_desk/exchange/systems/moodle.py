"""Moodle: its submissions zip, grading worksheet, gradebook export and quiz responses."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from aes_desk.exchange.grades.written import positive_number
from aes_desk.exchange.systems.system import (
    Display,
    GradeItem,
    Layout,
    Parts,
    Submission,
    System,
    first_match,
    names_a_group,
)
from aes_desk.exchange.tables.headers import HeaderRole, squashed, words
from aes_desk.exchange.tables.table import Table
from aes_desk.values.essays import Provenance

_FOLDER = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext).*")
_PARTICIPANT = re.compile(r"(\D+?) ?(\d+)")
_PARTICIPANT_WORDS = ("participant", "teilnehmer", "partecipante", "deelnemer")
_BLIND_NAME = re.compile(r"(?:participante?|partecipante|deelnemer|teilnehmer(?:\W?in)?) ?\d*", re.IGNORECASE)
_WORKSHEET_COLUMNS = 7
_QUALIFIED = re.compile(r"(.+?) ?[(（](.+)[)）]")
# Uploading feedback files touches each student's grade, and Moodle skips a row that is older than its grade.
_ORDER = (
    "Upload this worksheet before any zip of feedback files, or Moodle will skip its grades as out of date. "
    "If a zip has gone up since you downloaded it, download it again."
)
_NO = {"no", "nein", "non", "nee", "nao"}
_RESPONSE = re.compile(r"response (\d+)", re.IGNORECASE)
_RESPONSE_POINTS = re.compile(r"q\. ?(\d+) ?/", re.IGNORECASE)
_EXPORTED = re.compile(r"(?:(?P<activity>[^:]+): )?(?P<title>.+) \((?P<display>\w+)\)")
_DISPLAYS = {
    Display.POINTS: "real reale punkte brut brutes reel echt",
    Display.PERCENTAGES: "percentage prozentsatz prozent pourcentage porcentaje percentual porcentagem percentuale",
    Display.LETTERS: "letter note lettre letra lettera",
}
_DISPLAY_OF = {word: display for display, names in _DISPLAYS.items() for word in names.split()}
_TOTAL_WORDS = {"total", "totale", "totaal", "cursustotaal", "gesamt", "summe"}


class Moodle(System):
    name = "Moodle"

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        found = [self._submission(parts) for parts in paths]
        groups = _groups([origin for origin in found if origin])
        return [origin and _as_student(origin, groups.get(origin.name, "")) for origin in found]

    def layout(self, table: Table) -> Layout | None:
        return _worksheet(table) or _gradebook(table) or _responses(table)

    def returned_name(self, file: str, name: str) -> str | None:
        """Its upload goes by the folder's number: a participant's, or a group's, whose members all get the file."""
        match = _FOLDER.fullmatch(file.partition("/")[0])
        return match and f"{match['name']}_{match['id']}_assignsubmission_file_/{name}"

    def _submission(self, parts: Parts) -> Submission | None:
        if not (found := first_match(_FOLDER, parts)):
            return None
        match, file = found
        return Submission(match["id"], match["name"], title=parts[-1], provenance=Provenance(self.name, file))


def _groups(found: list[Submission]) -> dict[str, str]:
    """By folder name. In a group assignment every folder is "Group-Student", and either half may hold a hyphen."""
    starts = {each.name: [each.name[: mark.start()] for mark in re.finditer("(?<=.)-", each.name)] for each in found}
    if not all(starts.values()):
        return {name: own[0] for name, own in starts.items() if own and _is_group(own[0])}
    members = Counter(start for own in starts.values() for start in own)
    shared = {start for start, count in members.items() if count > 1}
    groups = {name: max(shared.intersection(own), key=len, default=own[0]) for name, own in starts.items()}
    # Mary-Jane and Mary-Ann are no group, unless they have the same files, or the whole class is named like them.
    one_essay = len({_FOLDER.sub("", each.title) for each in found}) < len(found)
    is_likely = len(groups) > 2 or (shared and one_essay)
    leaves_whole_names = all(" " in name[len(group) + 1 :].strip() for name, group in groups.items())
    return groups if all(map(_is_group, groups.values())) or (is_likely and leaves_whole_names) else {}


def _is_group(start: str) -> bool:
    """No first name has a digit, as "9B" and "Period 3" do."""
    return names_a_group(start) or any(map(str.isdigit, start))


def _as_student(origin: Submission, group: str) -> Submission:
    name = origin.name[len(group) + 1 :].strip() if group else origin.name
    # From Moodle 4.1 a group has one folder, with the group's name and number.
    group = group.strip() or (name if names_a_group(name) else "")
    return replace(origin, name="" if _BLIND_NAME.fullmatch(name) else name, group=group)


def _worksheet(table: Table) -> Layout | None:
    """Its headers are translated, so columns are also known by their cells: the grade is just before its limits."""
    limits = _limits_column(table)
    headers = table.plain_header
    firsts = [at for at, header in enumerate(headers) if at < 2 or header == "identifier"]
    key = next((at for at in firsts if _holds_participants(table, at, limits)), None)
    if key is None:
        return None
    unnamed = key == 0 and table.role(1) is None and len(set(table.values(1))) > 1
    layout = Layout(keys=(key,), key_prefix=r"\D+", name_column=1 if unnamed else None, essay_text=_essay_text)
    lock = headers.index("gradecanbechanged") if "gradecanbechanged" in headers else None
    if limits is not None:
        stated = table.rows[0].cells[limits]
        labels = tuple(label.strip() for label in stated.splitlines()) if "\n" in stated else ()
        item = GradeItem("", positive_number(stated), Display.LETTERS if labels else Display.POINTS, labels)
        grade = headers.index("grade") if "grade" in headers else limits - 1
        modified = _modified_column(table, grade)
        upload = () if modified is None else (key, modified)
        layout = replace(layout, items={grade: item}, own_grade=grade, upload_columns=upload, upload_note=_ORDER)
        lock = limits + 1 if lock is None and limits + 1 < len(table.header) else lock
    locked = (row.number for row in table.rows if lock is not None and squashed(row.cells[lock][:20]) in _NO)
    return replace(layout, locked_rows=frozenset(locked))


def _modified_column(table: Table, grade: int) -> int | None:
    """An upload needs "Last modified (grade)". In any language it is the second of a pair of such headers."""
    parts = {at: match for at, header in enumerate(table.header) if (match := _QUALIFIED.fullmatch(header[:200]))}
    named = [at for at, match in parts.items() if squashed(match[2]) == squashed(table.header[grade])]
    paired = [at for at, match in parts.items() if any(parts[other][1] == match[1] for other in parts if other < at)]
    return next(iter(named + paired), None)


def _limits_column(table: Table) -> int | None:
    """The maximum, or the scale with a label on each line. Neither varies from row to row."""
    headers = table.plain_header
    if table.rows and "grade" in headers and (named := {"maximumgrade", "scale"}.intersection(headers)):
        return headers.index(min(named))
    for at in range(3, len(table.header)) if table.rows else ():
        fits = table.role(at - 1) is HeaderRole.SCORE or len(table.header) >= _WORKSHEET_COLUMNS
        # Until students' grades differ, the grade column itself looks like a maximum.
        if fits and _states_limits(table, at) and not _states_limits(table, at + 1):
            return at
    return None


def _states_limits(table: Table, column: int) -> bool:
    first = table.rows[0].cells[column] if column < len(table.header) else ""
    fits = re.fullmatch(r"\d+[.,]\d\d+|[^\n]{1,60}(?:\n[^\n]{1,60})+", first)
    return bool(fits) and all(row.cells[column] == first for row in table.rows)


def _holds_participants(table: Table, column: int, limits: int | None) -> bool:
    """Cells such as "Participant 5501", in whatever language."""
    matches = (_PARTICIPANT.fullmatch(cell[:60]) for cell in table.values(column))
    prefixes = {match[1].casefold() if match else "" for match in matches}
    if len(prefixes) != 1 or not (prefix := prefixes.pop()):
        return False
    by_shape = table.role(column) is None and limits is not None and len(table.header) >= _WORKSHEET_COLUMNS
    is_worksheet = len(table.header) > 3 or (len(table.header) == 3 and _modified_column(table, 1) == 2)
    return by_shape or (prefix.startswith(_PARTICIPANT_WORDS) and is_worksheet)


def _gradebook(table: Table) -> Layout | None:
    """Headers are "Assignment: Essay 2 (Real)". An item may come once in each display, and points are preferred."""
    found = {
        at: (match, _DISPLAY_OF[squashed(match["display"])])
        for at, label in enumerate(table.labels)
        if (match := _EXPORTED.fullmatch(label[:300])) and squashed(match["display"]) in _DISPLAY_OF
    }
    totals = {
        at for at, (match, _) in found.items() if not match["activity"] and _TOTAL_WORDS & {*words(match["title"])}
    }
    if not totals and not any(match["activity"] or match["display"] == "Real" for match, _ in found.values()):
        return None
    items, titled = {}, set()
    for at in sorted(found.keys() - totals, key=lambda at: list(Display).index(found[at][1])):
        match, display = found[at]
        item = match["activity"], match["title"]
        items[at] = GradeItem("" if item in titled else match["title"], display=display)
        titled.add(item)
    remedy = "Export the gradebook again with “Real” ticked, and fill that column."
    shown = {at: remedy for at, item in items.items() if item.display is not Display.POINTS}
    return Layout(items=dict(sorted(items.items())), totals=frozenset(totals), not_uploaded=shown)


def _responses(table: Table) -> Layout | None:
    points = {match[1]: at for at, label in enumerate(table.labels) if (match := _RESPONSE_POINTS.match(label))}
    asked = {at: points.get(match[1]) for at, label in enumerate(table.labels) if (match := _RESPONSE.fullmatch(label))}
    return Layout(questions=asked, grades_whole_quiz=len(asked) > 1, essay_text=_essay_text) if asked else None


def _essay_text(cell: str) -> str:
    """Its downloads write a paragraph break as three spaces, and no answer as a dash."""
    return cell if "\n" in cell else "" if cell == "-" else cell.replace("   ", "\n\n")
