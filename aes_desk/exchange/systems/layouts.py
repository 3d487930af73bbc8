"""Whose a file is, from the way that each learning system names its downloads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

_CANVAS = re.compile(
    r"(?P<name>[^\s_]+?|\D+?)(?:_late)?_(?P<id>\d+)_(?:(?P<page>text|link)\.html|(?P<file>\d+)_(?P<own>.+))", re.I
)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<name>)(?:late_)?anon_(?:late_)?(?P<id>[a-z0-9]+)_(?:(?P<page>text|link)\.html|(?P<file>\d+)_(?P<own>.+))",
    re.I,
)
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext).*")
_BLACKBOARD = re.compile(r"(?P<before>.+_.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?P<own>_.+|\.txt)")
_SCHOOLOGY = re.compile(r"(?P<name>.+) - (?P<id>[\w.@-]+)")
_REVISION = re.compile(r"Revision (\d{1,6})\b.*")
_DATE_AFTER_NAME = re.compile(r"(?:19|20)\d\d_\d\d?_\d\d?(?!\d)|\d\d?_\d\d?_(?:19|20)\d\d(?!\d)")
_COMPACT_DATE = re.compile(r"20[1-4]\d[01]\d[0-3]\d")


class Kind(Enum):
    DOCUMENT = auto()
    CANVAS_PAGE = auto()
    LINK = auto()
    RECEIPT = auto()


@dataclass(frozen=True)
class Submission:
    id: str
    name: str
    attempt: tuple[int, ...] = ()
    """Only a student's latest attempt is read."""
    upload: int = 0
    """The order of the files within an attempt."""
    title: str = ""
    """The student's own name for the file, without the mark of a resubmission."""
    kind: Kind = Kind.DOCUMENT
    assignment: str = ""


def origins(paths: Sequence[tuple[str, ...]]) -> list[Submission | None]:
    """For each path, None where it follows no system's layout."""
    assignment = _blackboard_assignment(paths)
    found = [_moodle(parts) or _blackboard(parts, assignment) or _schoology(parts) for parts in paths]
    canvas = [None if origin else _canvas(parts) for origin, parts in zip(found, paths, strict=True)]
    if not _is_download({parts: origin for parts, origin in zip(paths, canvas, strict=True) if origin}):
        return found
    return [origin or other for origin, other in zip(found, canvas, strict=True)]


def _is_download(canvas: dict[tuple[str, ...], Submission]) -> bool:
    """Anyone may name files "essay_2_2026_draft". From Canvas, an id has one name and a file's number one file."""
    names = {(origin.id, origin.name) for origin in canvas.values()}
    ids = {key for key, _ in names}
    # The files in a zip that a student handed in all have that zip's number.
    own = {parts[-1]: origin for parts, origin in canvas.items() if origin.upload and origin.title != parts[-1]}
    uploads = {(origin.id, origin.upload) for origin in own.values()}
    return len(names) == len(ids) and len(uploads) == len(own) and not all(map(_COMPACT_DATE.fullmatch, ids))


def _canvas(parts: tuple[str, ...]) -> Submission | None:
    for part in parts:
        match = _CANVAS_ANONYMOUS.fullmatch(part) or _CANVAS.fullmatch(part)
        if not match or _DATE_AFTER_NAME.match(part, match.start("id")):
            continue
        if match["page"]:
            return Submission(
                match["id"], match["name"], kind=Kind.LINK if match["page"] == "link" else Kind.CANVAS_PAGE
            )
        if (
            len(match["id"] + match["file"]) > 3
            and not match["id"].startswith("0")
            and match["name"] == match["name"].lower()
        ):
            title = re.sub(r"(-\d+)*(\.\w+)?$", "", match["own"]) if part is parts[-1] else parts[-1]
            return Submission(match["id"], match["name"], upload=int(match["file"][:18]), title=title)
    return None


def _moodle(parts: tuple[str, ...]) -> Submission | None:
    match = next(filter(None, map(_MOODLE.fullmatch, parts)), None)
    return Submission(match["id"], match["name"], title=parts[-1]) if match else None


def _blackboard_assignment(paths: Sequence[tuple[str, ...]]) -> str:
    """The title that all the names start with. A title and a username may both hold underscores."""
    starts = [
        match["before"].split("_")[:-1] for parts in paths for match in map(_BLACKBOARD.fullmatch, parts) if match
    ]
    shared = []
    for pieces in zip(*starts, strict=False):
        if len(set(pieces)) > 1:
            break
        shared.append(pieces[0])
    return "_".join(shared)


def _blackboard(parts: tuple[str, ...], assignment: str) -> Submission | None:
    match = next(filter(None, map(_BLACKBOARD.fullmatch, parts)), None)
    if not match:
        return None
    username = match["before"].removeprefix(f"{assignment}_") if assignment else match["before"].rpartition("_")[2]
    kind = Kind.RECEIPT if match["own"] == ".txt" else Kind.DOCUMENT
    attempt = tuple(map(int, match["time"].split("-")))
    return Submission(username, "", attempt, title=parts[-1], kind=kind, assignment=assignment)


def _schoology(parts: tuple[str, ...]) -> Submission | None:
    for student, folder in pairwise(parts[:-1]):
        if (revision := _REVISION.fullmatch(folder)) and (match := _SCHOOLOGY.fullmatch(student)):
            return Submission(match["id"], match["name"], (int(revision[1]),), title=parts[-1])
    return None


@dataclass(frozen=True)
class Receipt:
    name: str
    typed: str
    """What the student typed in place of a file, as HTML or plain text."""


def read_receipt(text: str) -> Receipt:
    """Blackboard's record of one attempt."""
    text = text.replace("\r\n", "\n")
    name = re.match(r"[^:\n]+: *(.*?)(?: \([^()\n]*\))? *\n", text[:500])
    _, _, rest = text.partition("\nSubmission Field:\n")
    typed = (rest.rpartition("\nComments:\n")[0] or rest).strip()
    return Receipt(name[1] if name else "", "" if typed.startswith("There is no student submission text") else typed)
