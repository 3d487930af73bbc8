"""Who wrote the essays of an import, and those that a project holds, in the matcher's terms."""

import re
from dataclasses import dataclass

from aes_desk.storage.state import Authorship, ProjectState, StoredEssay
from aes_desk.values.essays import Essay, EssayBatch
from aes_desk.values.identity import Answers, Identity


@dataclass(frozen=True)
class HeldWriter:
    key: int
    """The essay's, which the members of a group share."""
    identity: Identity
    imported_as: Identity


def has_own_ids(batch: EssayBatch) -> bool:
    """An id column that only counts 1, 2, 3 starts again in the next file."""
    return batch.has_own_ids and not all(essay.id == str(number) for number, essay in enumerate(batch.essays, 1))


def as_stored(essay: Essay, own_id: bool) -> StoredEssay:
    return StoredEssay(essay.id, essay.name, essay.text, own_id, essay.notice, essay.confirmed)


def signature(essay: Essay | StoredEssay, own_id: bool, other_ids: tuple[str, ...] = ()) -> Identity:
    own_id = own_id and not re.fullmatch(r"essay-\d+( \(\d+\))?", essay.id)
    return Identity(essay.name, (essay.id if own_id else "", *other_ids))


def held_writers(state: ProjectState) -> list[HeldWriter]:
    found = []
    for key, essay in state.essays.items():
        known = state.authorship.get(key, Authorship())
        identity = signature(essay, essay.has_own_id, known.other_ids)
        found.append(HeldWriter(key, identity, known.imported_as or identity))
        found += [HeldWriter(key, member, member) for member in known.members]
    return found


def held_answers(state: ProjectState) -> Answers:
    return {(writer, student): same for writer, student, same in state.answers.values()}
