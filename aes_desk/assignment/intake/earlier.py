"""Joining a class to its earlier drafts, where those come from a file or a project of their own."""

from dataclasses import replace

from aes_desk.assignment.intake.placing import as_draft
from aes_desk.assignment.intake.writers import held_answers
from aes_desk.assignment.rubrics import key_named, renamed
from aes_desk.assignment.scoring.drafts import earlier_drafts
from aes_desk.exchange.students.evidence import is_revision
from aes_desk.exchange.students.matcher import match
from aes_desk.storage.state import Authorship, ProjectState, in_use
from aes_desk.support.errors import InputError
from aes_desk.support.messages import listed
from aes_desk.values.essays import Draft
from aes_desk.values.identity import Identity, essay_identity


def with_earlier_drafts(state: ProjectState, earlier: ProjectState) -> tuple[ProjectState, list[str]]:
    """`state` with these drafts in place of its own, and notes on whatever was not joined."""
    if earlier.is_blind:
        raise InputError("It is a blind sample, whose grades are a second marker's. Give your own project.")
    if len(state.setup.questions) != len(earlier.setup.questions):
        raise InputError("It does not have the class's questions. Give an earlier draft of the same work.")
    names, joined = _criterion_names(state, earlier), _joined(state, earlier)
    drafts: dict[tuple[int, int], Draft] = {}
    if not joined:
        raise InputError("No id or name in it is one of the class's. See that both have the same column of ids.")
    for key, old in joined.items():
        own = [*earlier_drafts(earlier, old), as_draft(earlier, old, earlier.essays[old].text)]
        drafts |= {(key, number): renamed(draft, names) for number, draft in enumerate(own, 1)}
    if not any(grade.criterion in names.values() for draft in drafts.values() for grade in draft.grades):
        raise InputError("It has no grades on the class's criteria. Add them, or give --earlier-draft-grades.")

    def whose(project: ProjectState, keys: set[int]) -> str:
        return listed(essay.name or essay.id for key, essay in project.essays.items() if key not in keys)

    notes = []
    if len(joined) < len(state.essays):
        notes.append(f"No earlier draft is certainly theirs, so scored afresh: {whose(state, set(joined))}.")
    if len(set(joined.values())) < len(earlier.essays):
        notes.append(f"An earlier draft with no redraft, so left out: {whose(earlier, set(joined.values()))}.")
    return replace(
        state, drafts={place: draft for place, draft in state.drafts.items() if place[0] not in joined} | drafts
    ), notes


def _criterion_names(state: ProjectState, earlier: ProjectState) -> dict[str, str]:
    """From the earlier draft's to the class's. A lone grade carries on from a lone grade."""
    ours, theirs = in_use(state.criteria), list(in_use(earlier.criteria).values())
    if len(ours) == len(theirs) == 1:
        return {theirs[0].name: next(iter(ours.values())).name}
    return {each.name: ours[key].name for each in theirs if (key := key_named(state.criteria, each.name)) in ours}


def _joined(state: ProjectState, earlier: ProjectState) -> dict[int, int]:
    """Where the id or name leaves a doubt, only the text can settle it, as there is no teacher to ask."""
    (ours, writers), (theirs, students) = _writers(state), _writers(earlier)
    found = match(writers, students, held_answers(state))
    joined = {ours[writer]: theirs[student] for writer, student in found.certain.items()}
    for writer, proposal in found.proposed.items():
        text, free = state.essays[ours[writer]].text, {theirs[at] for at in proposal.students} - {*joined.values()}
        if len(alike := [key for key in free if is_revision(earlier.essays[key].text, text)]) == 1:
            joined.setdefault(ours[writer], alike[0])
    return joined


def _writers(state: ProjectState) -> tuple[list[int], list[Identity]]:
    known = (state.authorship.get(key, Authorship()) for key in state.essays)
    people = zip(state.essays.values(), known, strict=True)
    return list(state.essays), [essay_identity(essay, each.other_ids) for essay, each in people]
