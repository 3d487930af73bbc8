"""Who wrote the essays of an import and of a project: in the matcher's terms, and as a learning system's accounts."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from aes_desk.exchange.students.names import NameFit, fit, parse_name
from aes_desk.exchange.systems.known import origins
from aes_desk.storage.state import Authorship, ProjectState, StoredEssay
from aes_desk.values.essays import Essay, EssayBatch, Provenance
from aes_desk.values.identity import Answers, Identity, is_row_number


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
    return StoredEssay(essay.id, essay.name, essay.text, own_id, essay.notice, essay.confirmed, essay.pages)


def signature(essay: Essay | StoredEssay, own_id: bool, other_ids: tuple[str, ...] = ()) -> Identity:
    own_id = own_id and not is_row_number(essay.id)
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


@dataclass(frozen=True)
class Account:
    system: str
    id: str
    name: str
    is_group: bool = False
    """The file is named for a group, and not for a student."""


@lru_cache(maxsize=16_384)
def _read(system: str, file: str) -> tuple[Account, int]:
    found = origins([tuple(file.split("/"))])[0]
    if found is None:
        return Account(system, "", file), 0
    return Account(system, found.id, found.name, bool(found.group) and found.name in ("", found.group)), found.upload


def account_of(copy: Provenance) -> Account:
    return _read(copy.system, copy.file)[0]


def attachment_of(copy: Provenance) -> int:
    """Canvas's number for the file, which grows with time; 0 elsewhere."""
    return _read(copy.system, copy.file)[1]


def writers_of(essay: StoredEssay, known: Authorship | None) -> list[Identity]:
    known = known or Authorship()
    return [Identity(essay.name, (essay.id, *known.other_ids)), *known.members]


def writer_id(copy: Provenance) -> str:
    return copy.writer or account_of(copy).id


def is_same_name(one: str, other: str) -> bool:
    """Not for a name that differs by a letter, which may be a classmate's."""
    return fit(parse_name(one), parse_name(other)) >= NameFit.PART


def with_copy(copies: Sequence[Provenance], new: Provenance, writers: Sequence[Identity]) -> tuple[Provenance, ...]:
    """`new` takes the place of its writer's earlier copy. A known account stays whose it was, whoever has the essay."""
    account = account_of(new)
    if any(account_of(copy) == account for copy in copies):
        return tuple(
            replace(brought_up_to_date(copy, new), late=new.late) if account_of(copy) == account else copy
            for copy in copies
        )
    fitting = [each for each in writers if account.id in each.keys]
    fitting = fitting or [each for each in writers if len(writers) == 1 or is_same_name(each.name, account.name)]
    own = fitting[0].keys[0] if len(fitting) == 1 else account.id
    others = (copy for copy in copies if len(writers) > 1 and writer_id(copy) != own)
    return (*others, replace(new, writer="" if own == account.id else own))


def brought_up_to_date(copy: Provenance, seen: Provenance | None) -> Provenance:
    """A system takes feedback only for what an account handed in last, whichever text the teacher has kept."""
    return copy if seen is None or attachment_of(seen) < attachment_of(copy) else replace(copy, file=seen.file)


def with_sharing(authorship: Mapping[int, Authorship]) -> dict[int, Authorship]:
    """One attachment in several essays shows a Canvas group whose members are graded one by one."""
    essays: dict[int, set[int]] = defaultdict(set)
    for key, known in authorship.items():
        for copy in known.provenance:
            essays[attachment_of(copy)].add(key)
    shared = {key for attachment, keys in essays.items() if attachment and len(keys) > 1 for key in keys}
    return {key: as_shared(known) if key in shared else known for key, known in authorship.items()}


def as_shared(known: Authorship) -> Authorship:
    return replace(known, provenance=tuple(replace(copy, is_shared=True) for copy in known.provenance))
