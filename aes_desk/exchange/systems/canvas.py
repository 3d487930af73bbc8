"""Canvas: its submissions zip, quiz uploads, gradebook and quiz analysis."""

import re
from collections.abc import Sequence
from dataclasses import replace

from aes_desk.exchange.documents.html import canvas_page
from aes_desk.exchange.grades.written import number_in, positive_number
from aes_desk.exchange.systems.system import GROUP_WORD, GradeItem, Kind, Layout, Page, Parts, Submission, System
from aes_desk.exchange.tables.table import Table
from aes_desk.values.essays import Provenance

_ENDING = r"(?:(?P<page>text|link)\.html|(?P<file>\d+)_(?P<own>.+))"
_NAMES = (
    re.compile(rf"(?P<name>)(?P<late>late_)?anon_(?P<also_late>late_)?(?P<id>[a-z0-9]+)_{_ENDING}", re.I),
    re.compile(r"(?P<name>\D*?|[^\s_]*?[^\d_])_?(?P<id>\d+)_question_(?P<question>\d+)_(?P<file>\d+)_(?P<own>.+)"),
    re.compile(rf"(?P<name>[^\s_]+?|\D+?)(?P<late>_late)?_(?P<id>\d+)_{_ENDING}", re.I),
)
# Names are run together in lower case, so only a number or a letter after the word tells a group from a surname.
_GROUP = re.compile(rf"\w*{GROUP_WORD}\d+|{GROUP_WORD}[a-z]")
_DATE_AFTER_NAME = re.compile(r"(?:19|20)\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_(?:19|20)\d\d(?!\d)")
# Here "-2" is the student's own number, not the mark of a resubmission.
_PART = re.compile(r"(?<![a-z])(?:part|page|pt|paragraph)-\d+(?:\.\w+)?$", re.IGNORECASE)
_COMPACT_DATE = re.compile(r"20[1-4]\d[01]\d[0-3]\d")
_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")
_TOTAL = re.compile(r"(?:Current|Final|Override) (?:Score|Points|Grade)")
_QUESTION = re.compile(r"\d+: ")
_IDENTITY = ("student", "lastname", "firstname", "id", "sisuserid", "sisloginid", "integrationid", "rootaccount")


class Canvas(System):
    name = "Canvas"

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        found = [self._submission(parts) for parts in paths]
        named = {parts: origin for parts, origin in zip(paths, found, strict=True) if origin}
        return found if _is_download(named) else super().submissions(paths)

    def layout(self, table: Table) -> Layout | None:
        return _gradebook(table) or _quiz_analysis(table)

    def returned_name(self, file: str, name: str) -> str | None:
        """Its re-upload goes by the user's and the attachment's id, so typed text and quiz uploads cannot go back."""
        downloaded = file.partition("/")[0]
        match = _match(downloaded)
        if not match or not match["file"] or "question" in match.groupdict():
            return None
        return downloaded[: match.start("own")] + name

    def _submission(self, parts: Parts) -> Submission | None:
        for at, part in enumerate(parts):
            match = _match(part)
            if not match or _DATE_AFTER_NAME.match(part, match.start("id")):
                continue
            given = match.groupdict()
            key, name = match["id"], match["name"]
            provenance = Provenance(self.name, "/".join(parts[at:]), bool(given.get("late") or given.get("also_late")))
            whose = Submission(key, name, group=name if _GROUP.fullmatch(name) else "", provenance=provenance)
            if page := given.get("page"):
                kind = Kind.LINK if page == "link" else Kind.PAGE
                return replace(whose, kind=kind, read_page=_named_page if name else _anonymous_page)
            if len(key + match["file"]) > 3 and not key.startswith("0") and name == name.lower():
                title = re.sub(r"(-\d+)*(\.\w+)?$", "", match["own"]) if part is parts[-1] else parts[-1]
                # One title under two questions is two answers, not a resubmission.
                question = f"{given['question']}/" if "question" in given else ""
                again = bool(re.search(r"-\d+(\.\w+)?$", match["own"])) and not _PART.search(match["own"])
                return replace(whose, upload=int(match["file"][:18]), title=question + title, is_resubmission=again)
        return None


def _match(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in _NAMES)), None)


def _is_download(named: dict[Parts, Submission]) -> bool:
    """Anyone may name files "essay_2_2026_draft". From Canvas, an id has one name and a file's number one file."""
    names = {(origin.id, origin.name) for origin in named.values()}
    ids = {key for key, _ in names}
    # The files in a zip that a student handed in all have that zip's number.
    own = {parts[-1]: origin for parts, origin in named.items() if origin.upload and origin.title != parts[-1]}
    uploads = {(origin.id, origin.upload) for origin in own.values()}
    return len(names) == len(ids) and len(uploads) == len(own) and not all(map(_COMPACT_DATE.fullmatch, ids))


def _named_page(source: str) -> Page:
    """Its heading is "Assignment: Student"."""
    heading, body = canvas_page(source)
    assignment, _, name = heading.rpartition(": ")
    return Page(body, name if assignment else "", assignment)


def _anonymous_page(source: str) -> Page:
    return replace(_named_page(source), name="")


def _gradebook(table: Table) -> Layout | None:
    headers = table.plain_header
    is_canvas = "sisloginid" in headers or (headers[:2] == ["student", "id"] and any(map(_TOTAL.search, table.labels)))
    if not (is_canvas or table.points):
        return None
    items = {
        at: GradeItem(match[1], positive_number(table.points[at]) if table.points else None)
        for at, label in enumerate(table.labels)
        if (match := _ASSIGNMENT.fullmatch(label)) and not _TOTAL.match(label)
    }
    if not (is_canvas or items):
        return None
    # An upload is refused unless the columns that say who a student is end with "Section".
    identity = [at for at, header in enumerate(headers) if header in (*_IDENTITY, "section")]
    return Layout(
        items=items,
        totals=frozenset(at for at, label in enumerate(table.labels) if at not in items and _TOTAL.search(label)),
        upload_columns=tuple(identity) if "section" in headers else (),
        stand_ins=frozenset({"Student, Test", "Test Student"}),
        # "A and B", or "A, B, and C". A comma alone may be a section's own.
        between_sections=r", and |, (?=.*, and )|(?:(?<=[\d)])|(?<=\b[A-Z])) and (?=\D\D)",
        group_bears_members_id=True,
        letters_take_points=True,
    )


def _quiz_analysis(table: Table) -> Layout | None:
    """A question is followed by a column headed by its points."""
    headers = table.header
    questions = {
        at: at + 1 for at in range(len(headers) - 1) if _QUESTION.match(headers[at]) and number_in(headers[at + 1])
    }
    items = {at: GradeItem(maximum=positive_number(headers[at])) for at in questions.values()}
    return Layout(items=items, questions=questions, zero_may_be_ungraded=True) if questions else None
