"""Finds which essays of an import the project already holds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence

from aes_desk.storage.state import StoredEssay
from aes_desk.values.essays import EssayBatch

_SHARE_OF_WORDS_IN_A_REVISION = 0.5


def as_stored(batch: EssayBatch) -> list[StoredEssay]:
    # An id column that only counts 1, 2, 3 starts again in the next file.
    counts_rows = all(essay.id == str(number) for number, essay in enumerate(batch.essays, 1))
    return [StoredEssay(e.id, e.name, e.text, batch.has_own_ids and not counts_rows) for e in batch.essays]


def match(held: Mapping[int, StoredEssay], incoming: Sequence[StoredEssay]) -> dict[int, int]:
    """For each incoming essay, by index, the key of the same student's essay. The surest evidence is used first.

    Equal text alone is not enough, since one student may copy another; nor is an equal name.
    """
    matches: dict[int, int] = {}
    for clue, accept in _EVIDENCE:
        taken = set(matches.values())
        candidates: dict[Hashable, list[int]] = defaultdict(list)
        for key in reversed([key for key in held if key not in taken]):
            if (found := clue(held[key])) is not None:
                candidates[found].append(key)
        for index, essay in enumerate(incoming):
            keys = [] if index in matches else candidates.get(clue(essay), [])
            place = next((at for at in reversed(range(len(keys))) if accept(held[keys[at]], essay)), None)
            if place is not None:
                matches[index] = keys.pop(place)
    return matches


def plain_name(essay: StoredEssay) -> str:
    """The same for “Doe, Jane” and “jane doe”."""
    return " ".join(sorted(essay.name.casefold().replace(",", " ").split()))


def _names_agree(old: StoredEssay, new: StoredEssay) -> bool:
    return not (old.name and new.name) or plain_name(old) == plain_name(new)


def _ids_agree(old: StoredEssay, new: StoredEssay) -> bool:
    return not (old.has_own_id and new.has_own_id) or old.id == new.id


def _is_revision(old: StoredEssay, new: StoredEssay) -> bool:
    before, after = set(old.text.casefold().split()), set(new.text.casefold().split())
    alike = not (before and after) or len(before & after) >= _SHARE_OF_WORDS_IN_A_REVISION * len(before | after)
    return alike and _ids_agree(old, new)


_EVIDENCE: list[tuple[Callable[[StoredEssay], Hashable], Callable[[StoredEssay, StoredEssay], bool]]] = [
    (lambda e: (e.id, e.text) if e.has_own_id else None, lambda old, new: bool(new.text) or _names_agree(old, new)),
    (lambda e: (plain_name(e), e.text) if e.name else None, lambda old, new: bool(new.text) or _ids_agree(old, new)),
    (lambda e: None if e.has_own_id else e.text, _names_agree),
    (lambda e: e.id if e.has_own_id else None, _names_agree),
    (lambda e: e.text or None, lambda old, new: _names_agree(old, new) and _ids_agree(old, new)),
    (lambda e: plain_name(e) or None, _is_revision),
]
