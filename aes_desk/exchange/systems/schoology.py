"""Schoology: a folder for each student, and in it one for each revision."""

import re
from collections.abc import Sequence
from itertools import pairwise

from aes_desk.exchange.systems.submission import Parts, Submission
from aes_desk.exchange.systems.system import System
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
