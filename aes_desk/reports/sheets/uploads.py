"""Where a sheet must lie in a zip for a learning system to show it to the essay's writers, and to nobody else."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import PurePosixPath

from aes_desk.assignment.intake.writers import (
    Account,
    account_of,
    attachment_of,
    is_same_name,
    with_sharing,
    writer_id,
    writers_of,
)
from aes_desk.exchange.systems.canvas import Canvas
from aes_desk.exchange.systems.known import returned_name
from aes_desk.exchange.systems.moodle import Moodle
from aes_desk.storage.state import ProjectState
from aes_desk.values.essays import Provenance
from aes_desk.values.identity import Identity

FORMATS = (".pdf", ".docx", ".txt")
MOODLE_NOTE = (
    "In Moodle, turn on “Feedback files” in the assignment’s settings. Upload the grading worksheet before this zip, "
    "or download it again afterwards: Moodle skips a worksheet that is older than the feedback."
)


class ByHand(StrEnum):
    """Why a sheet stays out of the zip."""

    NO_ACCOUNT = "No downloaded file is known to be theirs"
    NO_UPLOAD = "The system takes no file back for what they handed in"
    FORMAT = "Canvas would give the sheet the name of their own file, under which it would not open"
    SHARED = "The system would show the sheet to others in their group"
    GROUP_FOLDER = "Moodle may take their group’s number for another student’s"


@dataclass
class Delivery:
    paths: list[str] = field(default_factory=list)
    """In the zip. Each ends in one of `FORMATS`."""
    by_hand: list[tuple[Identity, ByHand]] = field(default_factory=list)


class Uploads:
    """A sheet follows the student, not the file: once an essay is given to another, it goes to their own account."""

    def __init__(self, state: ProjectState, is_draft: bool = False) -> None:
        self._state, self._stem = state, "Draft feedback" if is_draft else "Feedback"
        self._authorship = with_sharing(state.authorship)
        by_writer: dict[str, list[tuple[int, Provenance]]] = defaultdict(list)
        for key, known in self._authorship.items():
            for copy in known.provenance:
                by_writer[writer_id(copy)].append((key, copy))
        accounts = [account_of(copy) for own in by_writer.values() for _, copy in own if copy.system == Moodle.name]
        self._all_groups = 2 * sum(map(_is_groups_folder, accounts)) >= len(accounts)
        """Among Moodle folders called "Team A" and "Owls", "Red Lions" is a group's too."""
        self._copies: dict[Identity, Provenance] = {}
        claims: dict[Account, set[int]] = defaultdict(set)
        for key in state.essays:
            for writer in self._writers(key):
                # Further ids may be another system's, so they count only within the essay.
                found = [
                    (of, copy)
                    for id in writer.keys
                    for of, copy in by_writer.get(id, ())
                    if (of == key or id == writer.keys[0]) and self._is_theirs(of, copy, writer, key)
                ]
                if found:
                    self._copies[writer] = copy = max(found, key=lambda each: each[0] == key)[1]
                    claims[account_of(copy)].add(key)
        self._copies = {writer: copy for writer, copy in self._copies.items() if len(claims[account_of(copy)]) == 1}

    def systems(self, key: int) -> set[str]:
        """Those that the essay came from, if they take a zip of feedback."""
        copies = self._authorship[key].provenance if key in self._authorship else ()
        return {copy.system for copy in copies if copy.system == Canvas.name or returned_name(copy, self._stem)}

    def delivery(self, key: int) -> Delivery:
        delivery, attachments = Delivery(), set()
        for writer in self._writers(key):
            copy = self._copies.get(writer)
            path = self._path(copy) if copy else ByHand.NO_ACCOUNT
            if isinstance(path, ByHand):
                delivery.by_hand.append((writer, path))
            elif copy and (attachment_of(copy) or path) not in attachments:
                # Canvas posts one member's file to the whole group, so once is enough.
                attachments.add(attachment_of(copy) or path)
                delivery.paths.append(path)
        return delivery

    def _writers(self, key: int) -> list[Identity]:
        return writers_of(self._state.essays[key], self._authorship.get(key))

    def _is_theirs(self, of: int, copy: Provenance, writer: Identity, key: int) -> bool:
        """Given that the id is. A correction may change the name and leave the id, so then the name must agree too."""
        account, known = account_of(copy), self._authorship[of]
        if of == key and writer == self._writers(key)[0] and known.imported_as is None:
            return True
        if account.is_group:
            return of == key and (bool(known.members) or is_same_name(account.name, writer.name))
        name = account.name or (known.imported_as.name if known.imported_as else "")
        return is_same_name(name, writer.name) if name else of == key

    def _path(self, copy: Provenance) -> str | ByHand:
        account = account_of(copy)
        # Canvas shows the file under the name of the student's own.
        suffix = PurePosixPath(copy.file.partition("/")[0]).suffix.lower() if copy.system == Canvas.name else ".pdf"
        if (path := returned_name(copy, self._stem + suffix)) is None:
            return ByHand.NO_UPLOAD
        if copy.system == Moodle.name:
            return ByHand.GROUP_FOLDER if self._all_groups or _is_groups_folder(account) else path
        return ByHand.SHARED if copy.is_shared else path if suffix in FORMATS else ByHand.FORMAT


def _is_groups_folder(account: Account) -> bool:
    """A student's has a given name and a surname."""
    return account.is_group or (account.name.isascii() and len(account.name.split()) == 1)
