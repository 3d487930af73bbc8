"""Gives each essay of an import its place in a project: new, already there, or a newer text of one that is."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

from aes_desk.assignment.intake.comparing import Comparison, Decision, Verdict, compare, digest
from aes_desk.assignment.intake.writers import (
    account_of,
    as_stored,
    brought_up_to_date,
    has_own_ids,
    signature,
    with_copy,
    with_sharing,
    writers_of,
)
from aes_desk.assignment.scoring.drafts import bare_rubric
from aes_desk.exchange.students.evidence import is_better_name
from aes_desk.storage.state import Authorship, ProjectState, StoredEssay, in_use, penalty_of, written
from aes_desk.values.essays import Draft, DraftGrade, Essay, EssayBatch, Provenance
from aes_desk.values.identity import Identity


class ImportOutcome(StrEnum):
    """What became of an essay, in the words of the note that lists those to which it happened."""

    ADDED = "added"
    UNCHANGED = "already here"
    FILLED = "filled a blank"
    BESIDE = "Added beside an essay with a like name or id; delete one if they are by the same student"
    KEPT = "The text differs, and the one that was here stays (import the new one by itself to choose again)"
    REPLACED = "The new text replaced the old"
    REVISED = "Revised (any grade stays with the earlier draft; Ctrl+D in Grade compares them)"
    JOINED = "Graded once with their group"
    PASSED_OVER = "The import has a blank, an earlier draft or a text that you declined, so nothing changed for"


class Placing:
    def __init__(
        self, state: ProjectState, batch: EssayBatch, decisions: Mapping[int, Decision], found: Comparison | None = None
    ) -> None:
        """`decisions` are the teacher's, by index in the batch. So is `found`, if they have said whose each is."""
        self._state, self._batch, self._own_ids = state, batch, has_own_ids(batch)
        self._found = found or compare(state, batch)
        self.last_key = state.last_key
        self.essays, self.authorship = dict(state.essays), dict(state.authorship)
        self.drafts, self.unchecked, self.answers = dict(state.drafts), dict(state.unchecked), dict(state.answers)
        self.keys: dict[str, int] = {}
        """For each id of the batch whose text the project now holds."""
        self.successors: dict[int, int] = {}
        """The new key of each essay whose text changed."""
        self.outcomes: dict[ImportOutcome, list[str]] = defaultdict(list)
        self._ids = {essay.id for essay in state.essays.values()}
        self._ids.update(member.keys[0] for known in state.authorship.values() for member in known.members)
        self._groups = {
            (known.group, state.essays[key].content): key for key, known in state.authorship.items() if known.group
        }
        self._group_grades: dict[int, list[tuple]] = {}
        for index, essay in enumerate(batch.essays):
            self.outcomes[self._place(index, essay, decisions)].append(essay.name or essay.id)
        seen = {account_of(essay.provenance): essay.provenance for essay in batch.essays if essay.provenance}
        for key, known in list(self.authorship.items()):
            copies = (brought_up_to_date(copy, seen.get(account_of(copy))) for copy in known.provenance)
            self._change(key, provenance=tuple(copies))
        self.authorship = with_sharing(self.authorship)

    def _place(self, index: int, essay: Essay, decisions: Mapping[int, Decision]) -> ImportOutcome:
        found = self._found
        if index in found.same:
            self._learn(found.same[index], essay)
            return ImportOutcome.UNCHANGED
        if index in found.passed_over:
            return ImportOutcome.PASSED_OVER
        if index in found.fills:
            self._take_text(found.fills[index], essay, as_revision=False)
            return ImportOutcome.FILLED
        asked = found.follows.get(index, index)
        if asked not in found.clashes:
            return self._add(essay)
        decision = decisions.get(asked, found.clashes[asked].unasked)
        if decision.verdict is Verdict.ADD:
            outcome = self._add(essay)
            return outcome if asked in decisions else ImportOutcome.BESIDE
        if asked != index:
            if decision.verdict is Verdict.KEEP:
                return ImportOutcome.KEPT
            self._keep_copy(self._current(decision.key), essay)
            return ImportOutcome.JOINED
        return self._settle(index, essay, decision, said=index in decisions)

    def _settle(self, index: int, essay: Essay, decision: Decision, said: bool) -> ImportOutcome:
        if self._found.clashes[index].doubt:
            self._remember(self._found.writers[index], decision.key)
        if decision.verdict is not Verdict.KEEP:
            self._take_text(decision.key, essay, as_revision=decision.verdict is Verdict.REVISE)
            return ImportOutcome.REVISED if decision.verdict is Verdict.REVISE else ImportOutcome.REPLACED
        if said:
            key = self._current(decision.key)
            self._change(key, declined=(*self._known(key).declined, digest(essay.content)))
        return ImportOutcome.KEPT

    def _add(self, essay: Essay) -> ImportOutcome:
        own = self._free_id(essay.id)
        grades = [(column.grades.get(essay.id), column.penalties.get(essay.id)) for column in self._batch.columns]
        key = self._groups.get((essay.group, essay.content)) if essay.content else None
        # Members whose grades differ were not graded as one.
        if key in self.essays and self._group_grades.setdefault(key, grades) == grades:
            member = Identity(essay.name, (own, *essay.other_ids))
            known = self._known(key)
            self._change(key, members=(*known.members, member), provenance=known.provenance + _provenance(essay, own))
            self.keys[essay.id] = key
            return ImportOutcome.JOINED
        key = self._store(essay, replace(as_stored(essay, self._own_ids), id=own))
        signed = signature(essay, self._own_ids) if own != essay.id and self._own_ids else None
        self._change(
            key, other_ids=essay.other_ids, group=essay.group, imported_as=signed, provenance=_provenance(essay, own)
        )
        if essay.group:
            self._groups[essay.group, essay.content], self._group_grades[key] = key, grades
        return ImportOutcome.ADDED

    def _learn(self, key: int, essay: Essay) -> None:
        """A second import may say more of the same writer, as when a grade sheet gives the full name."""
        key = self.keys[essay.id] = self._current(key)
        held, known = self.essays[key], self._known(key)
        self._keep_copy(key, essay)
        if known.members or known.imported_as:
            return
        if is_better_name(essay.name, Identity(held.name, (held.id,))):
            self.essays[key] = replace(held, name=essay.name)
        self._change(key, other_ids=known.other_ids or essay.other_ids)

    def _take_text(self, old: int, essay: Essay, as_revision: bool) -> None:
        """Under a new key, so that no grade, score or mark of the old text passes to the new."""
        held = self.essays.pop(current := self._current(old))
        stored = replace(as_stored(essay, held.has_own_id), id=held.id, name=held.name)
        key = self.successors[old] = self._store(essay, stored)
        earlier = [self.drafts.pop(place) for place in sorted(self.drafts) if place[0] == current]
        earlier += [replace(as_draft(self._state, current, held.text), pages=held.pages)] if as_revision else []
        self.drafts |= {(key, number): draft for number, draft in enumerate(earlier, 1)}
        texts = [self.unchecked.pop(place) for place in sorted(self.unchecked) if place[0] == current]
        texts += [held.text] if held.text and not (as_revision or _was_checked(self._state, current, held.text)) else []
        self.unchecked |= {(key, number): text for number, text in enumerate(texts, 1)}
        if known := self.authorship.pop(current, None):
            self.authorship[key] = known
        self._keep_copy(key, essay)
        signed = signature(essay, self._own_ids)
        if signed != signature(held, held.has_own_id) and not self._known(key).members:
            self._change(key, imported_as=signed)

    def _keep_copy(self, key: int, essay: Essay) -> None:
        if essay.provenance:
            known = self._known(key)
            writers = writers_of(self.essays[key], known)
            self._change(key, provenance=with_copy(known.provenance, essay.provenance, writers))

    def _remember(self, writer: Identity, key: int) -> None:
        """A name alone would pass for the next namesake's too."""
        held = self._state.essays[key]
        student = signature(held, held.has_own_id)
        if writer.name != student.name or any(writer.keys):
            self.answers[max(self.answers, default=-1) + 1] = (writer, student, True)

    def _store(self, essay: Essay, stored: StoredEssay) -> int:
        self.last_key += 1
        self.essays[self.last_key], self.keys[essay.id] = stored, self.last_key
        return self.last_key

    def _current(self, key: int) -> int:
        return self.successors.get(key, key)

    def _known(self, key: int) -> Authorship:
        return self.authorship.get(key, Authorship())

    def _change(self, key: int, **fields: Any) -> None:
        if (known := replace(self._known(key), **fields)) != self._known(key):
            self.authorship[key] = known

    def _free_id(self, wanted: str) -> str:
        free, number = wanted, 1
        while free in self._ids:
            number += 1
            free = f"{wanted} ({number})"
        self._ids.add(free)
        return free


def _was_checked(state: ProjectState, key: int, text: str) -> bool:
    """Whether an essay's text is known to have been checked for concerns."""
    found = any((each.essay, each.text) == (key, text) for each in state.concerns)
    return found or bool(state.snapshot and key in state.snapshot.encoders)


def _provenance(essay: Essay, id: str) -> tuple[Provenance, ...]:
    """`id` is the one that its writer has in the project."""
    copy = essay.provenance
    return (replace(copy, writer="" if id == account_of(copy).id else id),) if copy else ()


def given_grades(state: ProjectState, key: int) -> tuple[DraftGrade, ...]:
    """The teacher's grade on each criterion, or else the machine's score."""
    scores = state.snapshot.scores if state.snapshot else {}
    found = []
    for on, criterion in in_use(state.criteria).items():
        if grade := state.grades.get((key, on)):
            found.append(DraftGrade(criterion.name, written(grade, criterion.scale), "teacher"))
        elif machine := scores.get((key, on)):
            found.append(DraftGrade(criterion.name, criterion.scale.format(machine.score), "model"))
    return tuple(found)


def as_draft(state: ProjectState, key: int, text: str) -> Draft:
    now = datetime.now(UTC).replace(microsecond=0)
    feedback = state.comments.get(key, ""), state.marks.get(key, ()), state.remarks.get(key, ())
    flags = tuple(
        replace(flag, other_essay=None) for flag in (state.snapshot.flags.get(key, ()) if state.snapshot else ())
    )
    was_exported = key in state.finished or (key in state.exports and not state.exports[key].of_earlier_text)
    standing = key in state.reviews, penalty_of(state, key), was_exported
    return Draft(text, now, given_grades(state, key), *feedback, bare_rubric(state), flags, *standing)
