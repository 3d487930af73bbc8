"""Work on paper: giving the pages of a pile to their writers, turning a page, and what is left to grade by hand."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from aes_desk.assignment.intake.comparing import Clash, Comparison, Decision, Verdict, digest
from aes_desk.assignment.intake.importing import merged
from aes_desk.assignment.intake.writers import held_answers, signature
from aes_desk.assignment.people.sections import Sections, attendance
from aes_desk.assignment.people.students import Students, with_answers
from aes_desk.assignment.scoring.scores import by_hand
from aes_desk.assignment.session import Operations, Session
from aes_desk.exchange.importing.page_names import MOST_PAGES, names_someone
from aes_desk.exchange.students.names import name_words
from aes_desk.storage.state import Authorship, ProjectState, on_paper, penalty_of, without
from aes_desk.support.errors import InputError
from aes_desk.support.messages import counted, quoted
from aes_desk.values.essays import Essay, EssayBatch
from aes_desk.values.identity import Identity
from aes_desk.values.pages import Page, content_of
from aes_desk.values.score_sheet import Penalty


@dataclass(frozen=True)
class Recipient:
    """Someone to whom pages can be given."""

    identity: Identity
    section: str = ""
    student: str = ""
    """Their id on the roster, if they are on it."""
    key: int | None = None
    """The essay that they already have."""

    @property
    def label(self) -> str:
        return " · ".join(filter(None, (self.identity.label, self.section)))


LEFT_OUT = Recipient(Identity())
"""For a blank back or a cover sheet."""
_NOBODY = Recipient(Identity("Unsorted pages"))
_TAKING = (Verdict.REVISE, Verdict.REPLACE)


def fitting(people: Sequence[Recipient], typed: str) -> list[Recipient]:
    """Those in whose name, id or section each typed word starts a word, and last a new student of that name."""
    wanted, name = name_words(typed), " ".join(typed.split())
    if not wanted:
        return list(people)
    named = ((each, name_words(each.label)) for each in people)
    found = [each for each, words in named if all(any(own.startswith(word) for own in words) for word in wanted)]
    is_listed = any(name_words(each.identity.name) == wanted for each in found)
    return found + [Recipient(Identity(name))] * (not is_listed)


@dataclass(frozen=True)
class PilePage:
    page: Page
    source: int | None = None
    """The essay that holds it, unless it has just been read from a file."""
    owner: Recipient | None = None
    """Until the teacher names one, the page stays where it is."""


class Paper(Operations):
    def __init__(self, session: Session, sections: Sections) -> None:
        super().__init__(session)
        self._sections = sections

    def turn(self, key: int, index: int) -> None:
        """A quarter turn clockwise."""
        essay = self._state.essays[key]
        pages = tuple(page.turned(at == index) for at, page in enumerate(essay.pages))
        essays = {**self._state.essays, key: replace(essay, pages=pages)}
        self._session.act("Turn a page", replace(self._state, essays=essays), key, join=True)

    def waiting(self) -> list[int]:
        """Those in view that the teacher has still to grade."""
        return self._sections.narrowed(by_hand(self._state))

    def unclaimed(self) -> list[int]:
        """The essays on paper that seem to be a pile, or that bear no student's name."""
        state, claimed = self._state, set(self._sections.attendance.essays.values())

        def is_owned(key: int) -> bool:
            essay = state.essays[key]
            is_named = names_someone(essay.name, 2 if state.roster else 1) and len(essay.pages) <= MOST_PAGES
            return key in claimed or essay.has_own_id or is_named

        return [key for key in by_hand(state) if not is_owned(key)]

    def pile_of(self, keys: Collection[int]) -> list[PilePage]:
        return [PilePage(page, key) for key in keys for page in self._state.essays[key].pages]

    def recipients(self) -> list[Recipient]:
        """The roster, with the section in view first, and then whoever else has an essay."""
        state, essays, chosen = self._state, self._sections.attendance.essays, self._sections.chosen
        roster = sorted(state.roster.values(), key=lambda each: (each.section != chosen, each.name.casefold()))
        found = [Recipient(each.identity, each.section, each.id, essays.get(each.id)) for each in roster]
        passed = {*essays.values(), *self.unclaimed()}
        others = ((key, essay) for key, essay in state.essays.items() if key not in passed)
        return found + [Recipient(signature(e, e.has_own_id or not e.name), key=key) for key, e in others]

    def clashes(self, pile: Sequence[PilePage]) -> dict[int, Clash]:
        """By the key of their essay, the students whose pages may be a redraft of work that is here already."""
        state, sources, found = self._state, {each.source for each in pile}, {}
        for owner, pages in _shares(pile).items():
            if (key := owner.key) is None or key in sources:
                continue
            is_new = not {page.picture for page in pages} <= {page.picture for page in state.essays[key].pages}
            if is_new and (state.essays[key].text or _is_worked_on(state, key)):
                found[key] = Clash(_essay(state, owner, pages), (key,))
        return found

    def give(self, pile: Sequence[PilePage], decisions: Mapping[int, Decision] | None = None) -> str:
        """One undo step. New pages that have no owner are kept as an essay of their own. Returns what was done."""
        clashes = self.clashes(pile)
        taken = {key: said for key, said in (decisions or {}).items() if said.verdict in _TAKING}
        pile = [replace(e, owner=None) if e.owner and e.owner.key in clashes.keys() - taken.keys() else e for e in pile]
        whole = _with_held_pages(self._state, pile, besides=clashes)
        scratch, holders = Session(self._state), dict[Recipient, int]()
        for key in sorted({each.source for each in whole if each.source is not None}):
            _redeal(scratch, key, whole, holders)
        state = scratch.state
        for owner, pages in _shares(whole).items():
            if owner not in holders:
                state, holders[owner] = _placed(state, owner, pages, taken)
        if rest := [each.page for each in pile if each.owner is None and each.source is None]:
            state, _ = _placed(state, _NOBODY, rest, {})
        self._session.act("Give out pages", _matched(_as_split(state, pile, holders.values()), holders))
        shares, owners = _shares(pile), [each.owner for each in pile]
        rests = {"Left out": owners.count(LEFT_OUT), "Not given out": owners.count(None)}
        given = f"Gave {counted(sum(map(len, shares.values())), 'page')} to {counted(len(shares), 'student')}."
        return given + "".join(f" {what}: {counted(count, 'page')}." for what, count in rests.items() if count)


def _is_worked_on(state: ProjectState, key: int) -> bool:
    is_graded = any(essay == key for essay, _ in state.grades) and penalty_of(state, key) is not Penalty.MISSING
    return is_graded or key in state.comments


def _shares(pile: Sequence[PilePage]) -> dict[Recipient, list[Page]]:
    shares = defaultdict(list)
    for each in pile:
        if each.owner not in (None, LEFT_OUT) and each.owner:
            shares[each.owner].append(each.page)
    return shares


def _with_held_pages(state: ProjectState, pile: Sequence[PilePage], besides: Collection[int]) -> list[PilePage]:
    """Pages that a student has already come before those they are now given, and none comes twice."""
    sources = {each.source for each in pile}
    keys = [each.key for each in _shares(pile) if each.key is not None and each.key not in (*sources, *besides)]
    held = [PilePage(page, key) for key in keys for page in state.essays[key].pages]
    owners = {each.key: each for each in _shares(pile)}
    had = {(owners[each.source], each.page.picture) for each in held}
    return [
        *(replace(each, owner=owners[each.source]) for each in held),
        *(replace(each, owner=LEFT_OUT) if (each.owner, each.page.picture) in had else each for each in pile),
    ]


def _essay(state: ProjectState, owner: Recipient, pages: Sequence[Page]) -> Essay:
    if owner.key is not None:
        return Essay(state.essays[owner.key].id, state.essays[owner.key].name, "", pages=tuple(pages))
    own, *others = (*filter(None, owner.identity.keys),) or (owner.identity.name,)
    return Essay(own, owner.identity.name, "", other_ids=tuple(others), pages=tuple(pages))


def _placed(
    state: ProjectState, owner: Recipient, pages: Sequence[Page], decisions: Mapping[int, Decision]
) -> tuple[ProjectState, int]:
    """As an import would place them, but that the teacher has said whose they are. Returns the essay's key too."""
    essay, key, said = _essay(state, owner, pages), owner.key, {}
    own_id = any(owner.identity.keys) if key is None else state.essays[key].has_own_id
    found = Comparison([signature(essay, own_id)])
    if key is not None and key in decisions:
        found.clashes[0], said[0] = Clash(essay, (key,)), decisions[key]
    elif key is not None:
        found.fills[0] = key
    after, _ = merged(state, EssayBatch((essay,), has_own_ids=own_id), said, found)
    return after, max(after.essays)


def _redeal(scratch: Session, key: int, pile: Sequence[PilePage], holders: dict[Recipient, int]) -> None:
    """Leave an essay with the pages that stay its own. If all go to one new student, its grade goes too."""
    state, essay = scratch.state, scratch.state.essays[key]
    own = [each for each in pile if (each.owner.key if each.owner else each.source) == key]
    takers = {each.owner for each in pile if each.source == key} - {LEFT_OUT}
    if not own and len(takers) == 1 and (owner := takers.pop()) and owner.key is None and owner not in holders:
        own = [each for each in pile if each.owner == owner]
        name, keys = owner.identity.name, tuple(filter(None, owner.identity.keys))
        taken = {each.id for other, each in state.essays.items() if other != key}
        Students(scratch).correct(key, Identity(name, keys or ("" if name not in taken else f"{name} ({key})",)))
        state, essay = scratch.state, scratch.state.essays[key]
        essay = replace(essay, has_own_id=bool(keys))
    holders |= {each.owner: key for each in own if each.owner}
    if own:
        essays = {**state.essays, key: replace(essay, pages=tuple(each.page for each in own))}
    elif _is_worked_on(state, key) or (key, 1) in state.drafts:
        raise InputError(
            f"{quoted(essay.name or essay.id)} would have no page left, and its grade, comment or earlier draft would "
            "be lost. Leave it a page, or clear those first."
        )
    else:
        essays = dict(without(state.essays, key.__eq__))
    scratch.act("", replace(state, essays=essays))


def _as_split(state: ProjectState, pile: Sequence[PilePage], keys: Collection[int]) -> ProjectState:
    """Notes what was split, so that importing it again adds nothing."""
    wholes = defaultdict(list)
    for each in pile:
        wholes[each.source].append(each.page)
    present = {state.essays[key].content for key in on_paper(state)}
    gone = [digest(whole) for pages in wholes.values() if (whole := content_of("", pages)) not in present]
    known = {key: state.authorship.get(key, Authorship()) for key in keys if gone}
    noted = {key: replace(each, declined=tuple(dict.fromkeys((*each.declined, *gone)))) for key, each in known.items()}
    return replace(state, authorship={**state.authorship, **noted})


def _matched(state: ProjectState, holders: Mapping[Recipient, int]) -> ProjectState:
    """The teacher has said whose each is, which a name alone may not: two students can share one."""
    students = list(state.roster.values())
    found = attendance(state, students)
    for owner, key in holders.items():
        if owner.student and found.essays.get(owner.student) != key:
            student = students.index(state.roster[owner.student])
            state = with_answers(state, found.matching.settled(found.keys.index(key), student, held_answers(state)))
            found = attendance(state, students)
    return state
