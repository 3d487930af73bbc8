"""Systems whose download has a folder for each student: Schoology, Teams and Sakai."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from aes_desk.exchange.documents.html import read_html
from aes_desk.exchange.systems.system import Kind, Page, Parts, Submission, System, extra
from aes_desk.support.messages import quoted
from aes_desk.values.essays import Provenance

_STUDENT = re.compile(r"(?P<name>.+) - (?P<id>[\w.@-]+)")
_REVISION = re.compile(r"Revision (\d{1,6})\b.*")


class Schoology(System):
    """In each student's folder is one for each revision."""

    name = "Schoology"

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        return [self._submission(parts) for parts in paths]

    def _submission(self, parts: Parts) -> Submission | None:
        for at, (student, folder) in enumerate(pairwise(parts[:-1])):
            if (revision := _REVISION.fullmatch(folder)) and (match := _STUDENT.fullmatch(student)):
                provenance = Provenance(self.name, "/".join(parts[at:]), folder.endswith("Late"))
                attempt = (int(revision[1]),)
                return Submission(match["id"], match["name"], attempt, title=parts[-1], provenance=provenance)
        return None


_SUBMITTED, _WORKING = "submitted files", "working files"
_VERSION = re.compile(r"(?:versi[oó]n|versie|versione|versão) (\d{1,6})", re.IGNORECASE)


class Teams(System):
    """The Student Work library, as SharePoint downloads it."""

    name = "Microsoft Teams"

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        found = [self._submission(parts) for parts in paths]
        handed_in = {(each.name, each.assignment) for each in found if each}
        students = Counter(assignment for _, assignment in sorted(handed_in))
        named = any(_SUBMITTED in map(str.casefold, parts[:-1]) for parts in paths)
        # Without the folder's name, "Class/Student/Version 1" would be one student's many assignments.
        if not students or not (named or len({name for name, _ in handed_in}) > len(students)):
            return super().submissions(paths)
        (commonest, _), *_ = students.most_common()
        working = extra("It is a working copy in Teams, which the student did not hand in.")
        other = extra(f"It belongs to another assignment than {quoted(commonest)}, which was read.")
        for at, parts in enumerate(paths):
            if (each := found[at]) and each.assignment != commonest:
                found[at] = other
            # Where the folders' names are translated, a working copy is known by having no version.
            elif not each and (_WORKING in map(str.casefold, parts[:-1]) or parts[-3:-1] in handed_in):
                found[at] = working
        return found

    def _submission(self, parts: Parts) -> Submission | None:
        folders = [part.casefold() for part in parts[:-1]]
        if _WORKING in folders:
            return None
        versions = {at: int(match[1]) for at, name in enumerate(folders) if (match := _VERSION.fullmatch(name))}
        start = folders.index(_SUBMITTED) + 1 if _SUBMITTED in folders else min(versions, default=0) - 2
        if start < 0 or start + 2 > len(folders):
            return None
        student, assignment = parts[start : start + 2]
        return Submission(
            student,
            student,
            (versions.get(start + 2, 0),),
            title=parts[-1],
            assignment=assignment,
            has_own_id=False,
            provenance=Provenance(self.name, "/".join(parts[start:])),
        )


_UUID = r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}"
# An anonymous submission's id, a group's title and id, or "Last, First(login)".
_OWNER = re.compile(
    rf"(?:(?P<anonymous>{_UUID}) [^/_]+|(?P<group>[^/]+?) ?\((?P<group_id>{_UUID})\)"
    r"|(?P<name>[^/]+?)\((?P<id>[^()/]+)\))[/_](?P<file>.+)"
)
_TYPED = re.compile(r"[^/]*_submissionText\.html")
_RECEIPT = "timestamp.txt"
_COMMENTS = ("comments.txt", "feedbackText.html")
# The names of the two folders are translated, and those of the files are not.
_ATTACHED = re.compile(r"Submission attachment\(s\)[/_]", re.IGNORECASE)
_RETURNED = re.compile(r"[^/_]*(?:feedback|comm?ent[aá]|retroali|r[eé]troact|correc)", re.IGNORECASE)


class _Owned(NamedTuple):
    root: Parts
    owner: Submission
    file: str
    """The path below the student's folder."""


class Sakai(System):
    """The names are those of `zipSubmissions` in its assignment service. A folder's may start each file's instead."""

    name = "Sakai"

    def submissions(self, paths: Sequence[Parts]) -> list[Submission | None]:
        owners = [self._owners(parts) for parts in paths]
        # An assignment's title may end in brackets too, so Sakai's own files say where the students' folders lie.
        roots = {next((each.root for each in reversed(own) if _is_own(each.file)), None) for own in owners}
        found = [next((each for each in reversed(own) if each.root in roots), None) for own in owners]
        folders = {_folder(each.file) for each in found if each and not _RETURNED.match(each.file)}
        return [each and _submission(each, folders - {""}) for each in found]

    def _owners(self, parts: Parts) -> list[_Owned]:
        found = []
        for at in range(len(parts)):
            if match := _OWNER.fullmatch(path := "/".join(parts[at:])):
                key, group = match["id"] or match["group_id"] or match["anonymous"], match["group"] or ""
                name = group or (match["name"] or "").strip(", ")
                owner = Submission(key, name, group=group, provenance=Provenance(self.name, path))
                found.append(_Owned(parts[:at], owner, match["file"]))
        return found


def _is_own(file: str) -> bool:
    return file == _RECEIPT or bool(_TYPED.fullmatch(file) or _ATTACHED.match(file))


def _folder(file: str) -> str:
    """Empty for a file that lies in neither folder of attachments."""
    first, *rest = re.split("/" if "/" in file else "_", file)
    return first if rest and not _TYPED.fullmatch(file) else ""


def _submission(found: _Owned, folders: set[str]) -> Submission:
    """`folders` are those of the download that are not known to hold feedback."""
    _, owner, file = found
    if file in _COMMENTS:
        return extra("")
    if file == _RECEIPT:
        return replace(owner, kind=Kind.RECEIPT, read_page=lambda source: Page(None))
    if _TYPED.fullmatch(file):
        return replace(owner, kind=Kind.PAGE, read_page=lambda html: Page(read_html(html) if html.strip() else None))
    if _ATTACHED.match(file) or folders == {_folder(file)}:
        return replace(owner, title=file.rpartition("/")[2])
    if _RETURNED.match(file):
        return extra("It is feedback that was attached in Sakai, not the student's work.")
    return extra("Its place in Sakai's download may hold your feedback. Download again without feedback attachments.")
