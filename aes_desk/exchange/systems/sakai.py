"""Sakai's "Download All": a folder for each student, or the folder's name at the start of each file's.

The names are those of `zipSubmissions` in Sakai's assignment service.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aes_desk.exchange.documents.html import read_html
from aes_desk.exchange.systems.system import Kind, Page, Parts, Submission, System, extra
from aes_desk.values.essays import Provenance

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
