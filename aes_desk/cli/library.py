"""`aes-desk library`: the year's assignments and students, and their growth."""

import argparse
import json
from pathlib import Path

from aes_desk.cli.terminal import tell, terminal_progress
from aes_desk.exchange.files.atomic import check_target
from aes_desk.library.library import Library
from aes_desk.library.year_index import IndexedAssignment, UnavailableFile, YearIndex, index_year, with_unread_concerns
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted, listed, quoted
from aes_desk.values.identity import Enrolment

_ACTIONS = {
    "list": "the assignments and the students (the default)",
    "assignments": "the assignments alone",
    "students": "the students alone",
    "growth": "CSV of each student's scores, measures and trend",
    "add": "list project files, and those in folders, without changing them",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = "; ".join(f"{name}: {what}" for name, what in _ACTIONS.items())
    parser.add_argument("action", nargs="?", choices=_ACTIONS, default="list", metavar="ACTION", help=actions)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="for add")
    parser.add_argument("--json", action="store_true", help="print a list as one JSON object")
    parser.add_argument("--section", metavar="NAME", help="only this section's students")
    parser.add_argument("--year", default="", metavar="NAME", help="an archived year instead of the present one")
    parser.add_argument("-o", "--out", type=Path, metavar="FILE", help="write growth here, not to standard output")
    parser.set_defaults(refuse=parser.error)


def run(args: argparse.Namespace) -> int:
    if bool(args.paths) != (args.action == "add"):
        args.refuse("add needs a PATH" if args.action == "add" else "only add takes a PATH; growth takes --out FILE")
    if args.out and args.action != "growth":
        args.refuse("--out goes with growth")
    if args.json and args.action in ("growth", "add"):
        args.refuse(f"--json does not go with {args.action}")
    library = Library()
    for notice in library.notices():
        tell(f"aes-desk: {notice}")
    if args.action == "add":
        return _add(library, args)
    year = index_year(library, args.year)
    students = _in_section(year, args.section)
    if unread := with_unread_concerns(library):
        tell(f"aes-desk: There are concerns that you have not read in {listed(each.title for each in unread)}.")
    for copy in year.copies:
        tell(f"aes-desk: “{copy.entry.path}” is left out. {copy.copy_note}")
    if args.action == "growth":
        _growth(year, students, args.out)
        return 0
    parts = {
        "assignments": [*map(_assignment, year.assignments), *map(_assignment, year.unavailable)],
        "students": [_student(year, each) for each in students],
    }
    parts = {name: part for name, part in parts.items() if args.action in ("list", name)}
    if args.json:
        archived = list(filter(None, library.catalogue()))
        print(json.dumps({"year": year.year or None, "archived": archived, "sections": year.sections, **parts}))
    else:
        _print(parts)
    return 0


def _add(library: Library, args: argparse.Namespace) -> int:
    joined = library.add(args.paths, library.year(args.year).name)
    for note in joined.notes:
        tell(f"aes-desk: {note}")
    print(f"Added {counted(len(joined.added), 'assignment')}.")
    return 1 if joined.unreadable else 0


def _in_section(year: YearIndex, section: str | None) -> list[Enrolment]:
    found = [each for each in year.by_name() if section is None or each.section.casefold() == section.casefold()]
    if section and not found:
        raise InputError(f"There is no section {quoted(section)}. The sections are: {listed(year.sections) or 'none'}.")
    return found


def _growth(year: YearIndex, students: list[Enrolment], target: Path | None) -> None:
    from aes_desk.library.growth.outputs import growth_csv, write_growth
    from aes_desk.library.growth.year import growth_of

    if target:
        check_target(target, [indexed.entry.path for indexed in year.files])
    for each in year.unavailable:
        tell(f"aes-desk: “{each.entry.title}” is left out. {each.problem}")
    if unsettled := sum(len(indexed.questions) for indexed in year.assignments):
        tell(f"aes-desk: Left out until you say in the window whose they are: {counted(unsettled, 'essay')}.")
    with terminal_progress() as progress:
        growth = growth_of(year, progress)
    if target:
        write_growth(year, growth, students, target)
    else:
        print(growth_csv(year, growth, students).replace("\r\n", "\n"), end="")


def _assignment(each: IndexedAssignment | UnavailableFile) -> dict:
    entry = each.entry
    found = {"title": entry.title, "path": str(entry.path), "date": entry.set_at.astimezone().date().isoformat()}
    if isinstance(each, UnavailableFile):
        return found | {"state": "missing" if each.is_gone else "unreadable", "problem": each.problem}
    standing = each.standing
    return found | {
        "state": standing.stage.value,
        "essays": standing.essays,
        "graded": standing.graded,
        "scored": standing.scored,
        "unmatched": len(each.questions),
        "unread_concerns": each.unread_concerns,
        "not_handed_in": [absence.student.name for absence in each.absences if absence.is_sure],
    }


def _student(year: YearIndex, student: Enrolment) -> dict:
    essays = year.essays_of(student)
    return {"id": student.school_id, "name": student.identity.name, "section": student.section, "essays": essays}


def _print(parts: dict[str, list[dict]]) -> None:
    for name, rows in parts.items():
        print(counted(len(rows), name[:-1]))
        for row in rows:
            if name == "students":
                cells = [row["name"], row["id"], row["section"], counted(len(row["essays"]), "essay")]
            elif "problem" in row:
                cells = [row["date"], row["title"], row["state"], row["problem"]]
            else:
                work = f"{counted(row['essays'], 'essay')}, {row['graded']:,} graded, {row['scored']:,} machine-scored"
                cells = [row["date"], row["title"], row["state"], work]
                cells += [counted(row["unread_concerns"], "unread concern")] if row["unread_concerns"] else []
            print("  " + "\t".join(" ".join(cell.split()) for cell in cells))
