"""Systems whose download is only a folder for each student, with one inside it for each revision."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from aes_desk.exchange.systems.system import Parts, Submission, System, extra
from aes_desk.support.messages import quoted
from aes_desk.values.essays import Provenance

_STUDENT = re.compile(r"(?P<name>.+) - (?P<id>[\w.@-]+)")
_REVISION = re.compile(r"Revision (\d{1,6})\b.*")


class Schoology(System):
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
        return [
            (each if each.assignment == commonest else other)
            if each
            else working
            if _is_working(parts, handed_in)
            else None
            for each, parts in zip(found, paths, strict=True)
        ]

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


def _is_working(parts: Parts, handed_in: set[tuple[str, str]]) -> bool:
    """Where the folders' names are translated, a working copy is known by having no version."""
    return _WORKING in map(str.casefold, parts[:-1]) or parts[-3:-1] in handed_in
