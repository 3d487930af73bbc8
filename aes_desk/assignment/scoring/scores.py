"""Batch scores: keeping a snapshot, reviewing it, and the final sheet."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import reduce

from aes_desk.assignment.cascade import snapshot_without
from aes_desk.assignment.scoring.concerns import Concerns, concerns, standing_flags
from aes_desk.assignment.scoring.drafts import draft_scores
from aes_desk.assignment.scoring.spot_check import withdrawn
from aes_desk.assignment.session import Operations
from aes_desk.models.loading import installed_models, model_names
from aes_desk.storage.state import (
    Cell,
    ProjectState,
    Snapshot,
    cached_by,
    earlier_texts,
    in_use,
    kept_criteria,
    off_scale,
    on_paper,
    penalty_of,
    set_aside_decisions,
    without,
)
from aes_desk.support.errors import ScoringError
from aes_desk.support.messages import counted
from aes_desk.values.results import FlagKind, MachineScore
from aes_desk.values.score_sheet import CriterionScore, ScoreRow, ScoreSheet


@dataclass(frozen=True)
class ScoreChange:
    essay: int
    criterion: int
    old: float
    new: float
    accepted: bool
    """The teacher had accepted the old score; the essay would return to the review queue."""


@dataclass(frozen=True)
class Rescoring:
    """What keeping a new snapshot would do to the scores that are the machine's."""

    changed: tuple[ScoreChange, ...]
    new: int
    unchanged: int

    @property
    def sentence(self) -> str:
        up = sum(change.new > change.old for change in self.changed)
        accepted = len({change.essay for change in self.changed if change.accepted})
        parts = ["No score would change."]
        if self.changed:
            moves = f"{up:,} up, {len(self.changed) - up:,} down"
            parts = [f"{counted(len(self.changed), 'score')} would change ({moves}) and {self.unchanged:,} would not."]
        parts += [f"{counted(self.new, 'score')} would be new."] if self.new else []
        parts += [f"{counted(accepted, 'essay')} that you accepted would need review again."] if accepted else []
        return " ".join([*parts, "Your own grades stay as they are."])


@dataclass(frozen=True)
class Tally:
    graded: int
    """Essays that the teacher graded on every criterion."""
    scored: int
    """Essays with at least one machine score."""
    accepted: int


def tally(sheet: ScoreSheet) -> Tally:
    scorers = [{mark and mark.scored_by for mark in row.marks} for row in sheet.rows]
    scored = [row for row, by in zip(sheet.rows, scorers, strict=True) if "model" in by]
    graded = scorers.count({"teacher"}) + sum(bool(row.off_scale) for row in sheet.rows)
    return Tally(graded, len(scored), sum(row.reviewed for row in scored))


@cached_by(lambda state: (state,))
def _known_rows(state: ProjectState) -> dict[int, ScoreRow]:
    return {}


@cached_by(lambda state: (state,))
def _review_queue(state: ProjectState) -> Mapping[int, bool]:
    """In order, with whether each has a flag."""
    snapshot, doubt = state.snapshot, dict[int, float]()
    if snapshot is None:
        return {}
    rubric = in_use(state.criteria).keys() - kept_criteria(state)
    for cell, machine in snapshot.scores.items():
        if cell not in state.grades:
            doubt[cell[0]] = doubt.get(cell[0], 0) + machine.uncertainty
    for essay in snapshot.flags:
        if any((essay, key) not in state.grades for key in rubric):
            doubt.setdefault(essay, 0)
    doubt |= dict.fromkeys(by_hand(state), 0)
    first, waiting = concerns(state), doubt.keys() - state.reviews.keys()
    flagged = {key: bool(standing_flags(state, key)) for key in waiting}
    order = sorted(flagged, key=lambda key: (key not in first, not flagged[key], -doubt[key], key))
    return {key: flagged[key] for key in order}


class Scores(Operations):
    @property
    def snapshot(self) -> Snapshot | None:
        return self._state.snapshot

    @property
    def out_of_date(self) -> str:
        return self.out_of_date_for(self._state.essays)

    def out_of_date_for(self, keys: Collection[int]) -> str:
        """Why the snapshot is behind the project for these essays; empty if it is not, or if there is none."""
        if self.snapshot is None:
            return ""
        then, now = self.snapshot.versions, self._state.versions
        if waiting := self.unscored(self.late()):
            return f"Essays have been added since these scores were made: {waiting:,} to score."
        if notice := self.encoder_notice(keys):
            return notice
        if then.essays != now.essays:
            return "Essays have been added or removed since these scores were made."
        if then.setup != now.setup:
            return "The rubric, task, key points, method or earlier prompt changed after these scores were made."
        what = "Your grades, or the passages that count," if set_aside_decisions(self._state) else "Your grades"
        what = "Your grades or corrections" if self._state.corrections else what
        return f"{what} have changed since these scores were made." if then.grades != now.grades else ""

    def encoder_notice(self, keys: Collection[int]) -> str:
        """Empty unless some of these essays were scored without the encoder that is now installed."""
        used = {name for key, name in self.snapshot.encoders.items() if key in keys} if self.snapshot else set()
        if not (used and (installed := model_names(installed_models()))) or used == {installed}:
            return ""
        return "These scores were made without the encoder that is now installed. It also finds more concerns."

    def unscored(self, keys: Collection[int]) -> int:
        """How many of these essays lack a grade or score on some criterion that the machine may score."""
        sheet = self.sheet(keys)
        pairs = (zip(row.marks, sheet.criteria, strict=True) for row in sheet.rows if not row.off_scale)
        return sum(any(not (mark or criterion.is_kept) for mark, criterion in each) for each in pairs)

    def late(self) -> list[int]:
        """The essays that the snapshot does not cover: late, revised, or since confirmed to be essays."""
        state, snapshot = self._state, self.snapshot
        if snapshot is None or snapshot.versions.essays == state.versions.essays:
            return []
        return uncovered(state, snapshot)

    def changes(self, snapshot: Snapshot, only: Collection[int] | None = None) -> Rescoring:
        state, changed, new, unchanged = self._state, [], 0, 0
        indices = {key: index for index, key in enumerate(in_use(state.criteria))}
        old = state.snapshot.scores if state.snapshot else {}
        for cell, machine in self._applicable(snapshot).scores.items():
            if cell in state.grades or (only is not None and cell[0] not in only):
                continue
            if cell not in old:
                new += 1
            elif old[cell].score == machine.score:
                unchanged += 1
            else:
                accepted = cell[0] in state.reviews
                changed.append(ScoreChange(cell[0], indices[cell[1]], old[cell].score, machine.score, accepted))
        return Rescoring(tuple(changed), new, unchanged)

    def keep(self, snapshot: Snapshot, only: Collection[int] | None = None) -> None:
        """Store a snapshot, or its word on `only` some essays, so that no other score moves.

        An acceptance lasts only while the essay has the same scores and no new flag.
        """
        checked = {pair for pair in earlier_texts(self._state) if pair[0] in snapshot.encoders}
        Concerns(self._session).add(snapshot.found, checked)
        state, snapshot = self._state, self._applicable(replace(snapshot, found=()))
        snapshot = snapshot if only is None else merged(state, snapshot, set(only))
        rubric = list(in_use(state.criteria))

        def shown(run: Snapshot, essay: int) -> set:
            cells = [(essay, key) for key in rubric if (essay, key) in run.scores and (essay, key) not in state.grades]
            return {(cell, run.scores[cell].score) for cell in cells} | {flag.kind for flag in run.flags.get(essay, ())}

        old = state.snapshot
        reviews = without(state.reviews, lambda essay: not (old and shown(snapshot, essay) <= shown(old, essay)))
        # A spot check that still waits would be compared with a score that is no longer the machine's.
        waiting = {cell for cell, check in state.spot_checks.items() if check.teacher is None}
        checks = without(state.spot_checks, lambda cell: cell in waiting and (only is None or cell[0] in only))
        self._session.act("Score", replace(state, snapshot=snapshot, reviews=reviews, spot_checks=checks))

    def machine(self, key: int, criterion: int = 0) -> MachineScore | None:
        return self.snapshot.scores.get((key, self._criterion_key(criterion))) if self.snapshot else None

    def revealed(self, key: int, criterion: int = 0) -> MachineScore | None:
        """The machine's score, once it can no longer anchor the teacher on any criterion of this essay."""
        graded = all((key, on) in self._state.grades for on in in_use(self._state.criteria))
        return self.machine(key, criterion) if graded and not self.row(key).off_scale else None

    def sheet(self, keys: Collection[int] | None = None) -> ScoreSheet:
        """Of these essays, or of all."""
        rubric, rows = in_use(self._state.criteria), _known_rows(self._state)
        keys = self._state.essays if keys is None else keys
        rows |= {key: self._row(key, rubric) for key in keys if key not in rows}
        return ScoreSheet(tuple(rubric.values()), tuple(rows[key] for key in keys))

    def row(self, key: int) -> ScoreRow:
        return self._row(key, in_use(self._state.criteria))

    def review_queue(self) -> list[int]:
        """The essays whose machine scores nobody has looked at: with a concern, flagged, then least certain."""
        return list(_review_queue(self._state))

    def unflagged(self) -> list[int]:
        """The essays of the review queue that may be accepted unseen."""
        return [essay for essay, is_flagged in _review_queue(self._state).items() if not is_flagged]

    def accept_all(self, keys: Collection[int]) -> None:
        """Accept those of the essays that have no flag."""
        Concerns(self._session).require_read()
        self._accept(set(self.unflagged()).intersection(keys), "Accept scores", None)

    def accept(self, key: int) -> None:
        """Record that the teacher looked and agreed. The score stays the machine's, and is no evidence for QWK."""
        state, snapshot = self._state, self.snapshot
        if not snapshot or not (key in snapshot.flags or any((key, on) in snapshot.scores for on in state.criteria)):
            raise ScoringError("This essay has no machine score to accept. Score the class first.")
        if key not in state.reviews or key in state.unseen:
            self._accept({key}, "Accept score", key)

    def _accept(self, keys: set[int], label: str, about: int | None) -> None:
        state = self._state
        accepted = dict.fromkeys(sorted(keys), datetime.now(UTC))
        reviews = {**state.reviews, **accepted}
        unseen = {**state.unseen, **accepted} if about is None else without(state.unseen, keys.__contains__)
        checks = reduce(withdrawn, keys, state.spot_checks)
        self._session.act(label, replace(state, reviews=reviews, unseen=unseen, spot_checks=checks), about)

    def _applicable(self, snapshot: Snapshot) -> Snapshot:
        """The snapshot as far as it still fits the project, which may have changed while it was being made."""
        state = self._state
        if snapshot.versions.setup != state.versions.setup:
            raise ScoringError(
                "The rubric, task, key points, method or earlier prompt changed during scoring. Score again."
            )
        scored = {cell[0] for cell in snapshot.scores} | {*snapshot.flags, *snapshot.encoders}
        return snapshot_without(snapshot, scored - set(state.essays))

    def _row(self, key: int, rubric: Collection[int]) -> ScoreRow:
        state = self._state
        essay, marks = state.essays[key], tuple([self._mark((key, criterion)) for criterion in rubric])
        reviewed = key in state.reviews or all((key, on) in state.grades for on in rubric)
        flags, comment = standing_flags(state, key), state.comments.get(key, "")
        row = ScoreRow(essay.id, essay.name, marks, flags, comment, reviewed, penalty=penalty_of(state, key))
        row = replace(row, drafts=draft_scores(state, key, row)) if (key, 1) in state.drafts else row
        row = replace(row, is_unseen=True) if key in state.unseen and key in state.reviews else row
        known = state.authorship.get(key)
        return replace(row, other_ids=known.other_ids, group=known.group, members=known.members) if known else row

    def _mark(self, cell: Cell) -> CriterionScore | None:
        state = self._state
        if grade := state.grades.get(cell):
            return None if grade.origin.off_scale else CriterionScore(grade.value, "teacher")
        machine = state.snapshot.scores.get(cell) if state.snapshot else None
        return CriterionScore(machine.score, "model", machine.low, machine.high) if machine else None


def by_hand(state: ProjectState) -> list[int]:
    """The work on paper that still lacks a grade. No scoring will give it one."""
    return [key for key in sorted(on_paper(state)) if standing_flags(state, key)]


def uncovered(state: ProjectState, snapshot: Snapshot) -> list[int]:
    """The essays of which the snapshot says nothing, or only that they are none, which the teacher has since denied."""
    scored = {essay for essay, _ in snapshot.scores} | off_scale(state.grades).keys() | on_paper(state)

    def is_unscorable(key: int) -> bool:
        kinds = {flag.kind for flag in snapshot.flags.get(key, ())}
        return bool(kinds) and not (state.essays[key].confirmed and FlagKind.NOT_AN_ESSAY in kinds)

    return [key for key in state.essays if key not in scored and not is_unscorable(key)]


def merged(state: ProjectState, new: Snapshot, only: set[int]) -> Snapshot:
    """The stored snapshot with the new one's word on some essays. The rest is as much out of date as it was."""
    old = state.snapshot or replace(new, scores={}, flags={}, encoders={})
    scores = {
        **without(old.scores, lambda cell: cell[0] in only),
        **without(new.scores, lambda cell: cell[0] not in only),
    }
    flags = {**without(old.flags, only.__contains__), **without(new.flags, lambda key: key not in only)}
    encoders = {**without(old.encoders, only.__contains__), **without(new.encoders, lambda key: key not in only)}
    dated = new if only >= {essay for essay, _ in scores} else old
    result = replace(dated, scores=scores, flags=flags, encoders=encoders)
    is_whole = set(uncovered(state, result)) <= set(uncovered(state, new))
    return replace(result, versions=replace(result.versions, essays=new.versions.essays if is_whole else "partial"))
