"""Which essays of an import the project already holds, and about which the teacher must be asked."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto

from aes_desk.assignment.intake.writers import HeldWriter, has_own_ids, held_answers, held_writers, signature
from aes_desk.exchange.students.evidence import has_name, is_revision
from aes_desk.exchange.students.keys import parse_key
from aes_desk.exchange.students.matcher import match
from aes_desk.exchange.students.names import NameFit, fit, parse_name
from aes_desk.exchange.students.outcome import Doubt, Matching
from aes_desk.storage.state import Authorship, ProjectState, penalty_of
from aes_desk.text.quiz import is_blank
from aes_desk.values.essays import Essay, EssayBatch
from aes_desk.values.identity import Identity
from aes_desk.values.score_sheet import Penalty

_NAME_ALONE = "only the name is the same, and the text is quite another"
_ON_PAPER = "only the name is the same, and pages cannot be compared"
_CORRECTED = "you corrected this name or id on the essay that is here"


class Verdict(Enum):
    KEEP = auto()
    """The essay that is there stays, and the new text is left out."""
    REVISE = auto()
    """The new text is a revision, and the old one is kept with its grades as an earlier draft."""
    REPLACE = auto()
    ADD = auto()
    """It is another student's."""


@dataclass(frozen=True)
class Decision:
    verdict: Verdict
    key: int


@dataclass(frozen=True)
class Clash:
    """An essay whose writer has, or may have, one in the project."""

    essay: Essay
    keys: tuple[int, ...]
    """The essays that may be the same student's, the likeliest first."""
    doubt: str = ""
    """Why that is not certain."""

    @property
    def unasked(self) -> Decision:
        """What is done without the teacher's word. It never touches the essay that is there."""
        return Decision(Verdict.ADD if self.doubt else Verdict.KEEP, self.keys[0])


@dataclass
class Comparison:
    """By index in the import. An essay in none of the mappings is new."""

    writers: list[Identity]
    same: dict[int, int] = field(default_factory=dict)
    """The key of the essay that it repeats."""
    fills: dict[int, int] = field(default_factory=dict)
    """The key of its writer's blank essay, on which the teacher has done nothing."""
    passed_over: dict[int, int] = field(default_factory=dict)
    """The key of its writer's essay, beside which it is blank, an earlier draft or a text already declined."""
    clashes: dict[int, Clash] = field(default_factory=dict)
    follows: dict[int, int] = field(default_factory=dict)
    """For a group member's copy, the clash that speaks for it."""


def digest(text: str) -> str:
    """The same however the lines are broken."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:24]


def compare(state: ProjectState, batch: EssayBatch) -> Comparison:
    """Equal text alone does not make two essays one, since a student may copy another; nor does an equal name."""
    own_ids = has_own_ids(batch)
    found = Comparison([signature(essay, own_ids, essay.other_ids) for essay in batch.essays])
    held = held_writers(state)
    if not held:
        return found
    repeats = _repeats(state, batch, found.writers, held)
    found.same = {index: held[at].key for index, at in repeats.items()}
    if len(repeats) == len(batch.essays):
        return found
    matching = match(found.writers, [each.identity for each in held], held_answers(state))
    taken = set(repeats.values())
    corrected = {_plain(each.imported_as): at for at, each in enumerate(held) if each.imported_as != each.identity}
    corrected.pop(_plain(Identity(keys=("",))), None)
    declined = {whole: key for key, known in state.authorship.items() for whole in known.declined}
    for index, essay in enumerate(batch.essays):
        if index in repeats:
            continue
        # A pile that has been given out.
        if essay.pages and index not in matching.certain and digest(essay.content) in declined:
            found.passed_over[index] = declined[digest(essay.content)]
        elif (at := matching.certain.get(index)) is not None and at not in taken:
            _meet(state, found, index, essay, held[at], alone=len(batch.essays) == 1)
        elif (at := corrected.get(_plain(found.writers[index]))) is not None and at not in taken:
            found.clashes[index] = Clash(essay, (held[at].key,), _CORRECTED)
        elif likely := [at for at in _likely(state, matching, index, essay, held) if at not in taken]:
            keys = tuple(dict.fromkeys(held[at].key for at in likely))
            found.clashes[index] = Clash(essay, keys, matching.proposed[index].reason)
    _ask_once_for_a_group(found)
    return found


def _repeats(state: ProjectState, batch: EssayBatch, writers: list[Identity], held: list[HeldWriter]) -> dict[int, int]:
    """For each essay whose text is there under a name and id that fit, its place in `held`."""
    texts = [digest(essay.content) for essay in batch.essays]
    by_text: dict[str, dict[int, None]] = defaultdict(dict)
    exact: dict[tuple, list[int]] = defaultdict(list)
    for at, each in reversed(list(enumerate(held))):
        text = digest(state.essays[each.key].content)
        by_text[text][at] = None
        for plain in {_plain(each.identity), _plain(each.imported_as)}:
            exact[text, plain].append(at)
    found = {}
    for index, text in enumerate(texts):
        candidates = exact[text, _plain(writers[index])]
        while candidates and index not in found:
            if by_text[text].pop(at := candidates.pop(), True) is None:
                found[index] = at
    for index, text in enumerate(texts):
        if index not in found and batch.essays[index].content:
            fitting = [at for at in by_text[text] if _could_be(writers[index], held[at].identity)]
            if fitting:
                found[index] = fitting[-1]
                del by_text[text][fitting[-1]]
    return found


def _plain(identity: Identity) -> tuple:
    return parse_name(identity.name).words, parse_key(identity.keys[0]).exact


def _could_be(one: Identity, other: Identity) -> bool:
    """For two essays with one text. Another kind of export has other ids, so names speak first."""
    if has_name(one) and has_name(other):
        return fit(parse_name(one.name), parse_name(other.name)) >= NameFit.MIDDLE_NAME
    ours, theirs = (parse_key(each.keys[0] or ("" if has_name(each) else each.name)) for each in (one, other))
    return not (ours.bare and theirs.bare) or (ours.bare, ours.domain) == (theirs.bare, theirs.domain)


def _meet(state: ProjectState, found: Comparison, index: int, essay: Essay, held: HeldWriter, alone: bool) -> None:
    """With the essay of the same student. A declined text is asked about again if it is imported by itself."""
    key, new = held.key, digest(essay.content)
    old = state.essays[key].content
    is_awaited = is_blank(old) and penalty_of(state, key) is Penalty.MISSING
    worked_on = key in state.comments or (not is_awaited and any((key, on) in state.grades for on in state.criteria))
    drafts = {digest(draft.content) for (of, _), draft in state.drafts.items() if of == key}
    declined = () if alone else state.authorship.get(key, Authorship()).declined
    if new == digest(old):
        found.same[index] = key
    elif not essay.content or new in drafts or new in declined:
        found.passed_over[index] = key
    elif (is_awaited or not old) and not worked_on:
        found.fills[index] = key
    else:
        has_id = not set(filter(None, found.writers[index].keys)).isdisjoint(held.identity.keys)
        sure = has_id or not old or is_revision(old, essay.content)
        doubt = _ON_PAPER if essay.pages or state.essays[key].pages else _NAME_ALONE
        found.clashes[index] = Clash(essay, (key,), "" if sure else doubt)


def _likely(state: ProjectState, matching: Matching, index: int, essay: Essay, held: list[HeldWriter]) -> list[int]:
    """The proposals that are worth a question. A late essay by a classmate's sibling is not."""
    if (proposal := matching.proposed.get(index)) is None:
        return []
    ours = parse_key(matching.writers[index].keys[0])

    def has_own_number(at: int) -> bool:
        theirs = parse_key(held[at].identity.keys[0])
        return bool(ours.bare and theirs.bare) and ours.bare != theirs.bare and ours.domain == theirs.domain

    resembles = proposal.reason in (Doubt.SIMILAR_NAME, Doubt.PART_OF_NAME, Doubt.SHARED_WORD, Doubt.ID_IN_NAME)
    candidates = [at for at in proposal.students if not (resembles and has_own_number(at))]
    drafts = [at for at in candidates if is_revision(state.essays[held[at].key].text, essay.text)]
    return drafts if proposal.reason is Doubt.SHARED_WORD else list(dict.fromkeys(drafts + candidates))


def _ask_once_for_a_group(found: Comparison) -> None:
    first: dict[tuple, int] = {}
    for index, clash in list(found.clashes.items()):
        if clash.essay.group and (lead := first.setdefault((clash.keys, clash.essay.content), index)) != index:
            found.follows[index] = lead
            del found.clashes[index]
