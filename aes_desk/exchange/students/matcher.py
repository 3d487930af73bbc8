"""The one place where an essay meets a student. A match is certain, proposed or missing; it is never guessed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from aes_desk.exchange.students.evidence import Evidence
from aes_desk.exchange.students.keys import Hit
from aes_desk.exchange.students.names import NameFit, run_together
from aes_desk.exchange.students.outcome import Doubt, Matching, Proposal, Recogniser
from aes_desk.support.messages import listed
from aes_desk.values.essays import Essay
from aes_desk.values.identity import Answers, Identity, essay_identity
from aes_desk.values.score_sheet import ScoreRow

_MOST_PROPOSED = 5
_DOUBT_OF_FIT = {
    NameFit.PART: Doubt.PART_OF_NAME,
    NameFit.SHORTENED: Doubt.SIMILAR_NAME,
    NameFit.SPELLING: Doubt.SIMILAR_NAME,
    NameFit.SHARED_WORD: Doubt.SHARED_WORD,
}


@dataclass(frozen=True)
class _Claim:
    """What one writer's own id and name say, before the other writers are considered."""

    students: tuple[int, ...]
    doubt: Doubt | None = None
    rivals: tuple[int, ...] = ()
    """Students who fit nearly as well, and so must have essays of their own."""
    firm: bool = False
    """An id and a name agree, which outweighs another writer's name alone."""


def match(writers: Sequence[Identity], students: Sequence[Identity], answers: Answers | None = None) -> Matching:
    answers = answers or {}
    evidence = Evidence(writers, students)
    confirmed, refused = _answered(writers, students, answers)
    unaided = {writer: _claim(evidence, writer, refused[writer]) for writer in range(len(writers))}
    claims = {writer: _with_answer(claim, confirmed[writer] - refused[writer]) for writer, claim in unaided.items()}
    certain, doubts = _decide({writer: claim for writer, claim in claims.items() if claim})
    taken = set(certain.values())
    free = set(range(len(students))) - taken
    proposed = {}
    for writer, claim in claims.items():
        if writer in certain:
            continue
        if claim and (left := [student for student in (*claim.students, *claim.rivals) if student not in taken]):
            proposed[writer] = Proposal(tuple(dict.fromkeys(left))[:_MOST_PROPOSED], doubts[writer])
        elif not refused[writer] and (suggestion := _suggest(evidence, writer, free, len(writers) - len(certain))):
            proposed[writer] = suggestion
    fitting = {writer: (*claim.students, *claim.rivals) for writer, claim in unaided.items() if claim}
    return Matching(writers, students, answers, certain, proposed, fitting)


def _answered(
    writers: Sequence[Identity], students: Sequence[Identity], answers: Answers
) -> tuple[dict[int, set[int]], dict[int, set[int]]]:
    """By writer, the students to whom the teacher said yes, and no. An answer that fits two writers is void."""
    said: dict[bool, dict[int, set[int]]] = {True: defaultdict(set), False: defaultdict(set)}
    if answers:
        ours, theirs = Recogniser(writers), Recogniser(students)
        for (writer, student), yes in answers.items():
            if len(found := ours.find(writer)) == 1:
                said[yes][found[0]].update(theirs.find(student))
    return said[True], said[False]


def _with_answer(claim: _Claim | None, confirmed: Collection[int]) -> _Claim | None:
    """That "Bob Hale" is Robert holds only until a Bob Hale joins the class."""
    if not confirmed:
        return claim
    newcomers = [student for student in claim.students if student not in confirmed] if claim and not claim.doubt else []
    students = (*sorted(confirmed), *newcomers)
    return _Claim(students, Doubt.SEVERAL_FIT if len(students) > 1 else None, firm=True)


def _claim(evidence: Evidence, writer: int, refused: Collection[int]) -> _Claim | None:
    hits = [hit for hit in evidence.keys.hits(writer) if hit.student not in refused]
    by_chance = all(evidence.keys.is_stray(hit) and evidence.fit(writer, hit.student) < NameFit.PART for hit in hits)
    if by_chance and (named := _by_name(evidence, writer, refused)):
        return named
    return _by_key(evidence, writer, hits, refused) if hits else None


def _by_key(evidence: Evidence, writer: int, hits: Sequence[Hit], refused: Collection[int]) -> _Claim:
    # Of a writer's several keys, one that the name bears out outweighs one that was mistyped.
    hits = [hit for hit in hits if evidence.is_borne_out(writer, hit)] or hits
    held = tuple(dict.fromkeys(hit.student for hit in hits))
    student, how = held[0], evidence.fit(writer, held[0])
    # A name of one word that is the other's login has nothing more to say.
    compared = evidence.both_named(writer, student) and all(all(hit.columns) for hit in hits)
    if len(held) == 1 and compared and how is NameFit.SAME:
        return _Claim(held, firm=True)
    fits = {s: fit for s, fit in evidence.fits(writer).items() if s not in refused and s not in held}
    fits = fits if evidence.is_named(writer) else {}
    least = NameFit.MIDDLE_NAME if not compared else how + 1 if how >= NameFit.PART else NameFit.SPELLING
    better = tuple(other for other, fit in fits.items() if fit >= least)
    if len(held) > 1:
        return _Claim((*better, *sorted(held, key=lambda s: -evidence.fit(writer, s))), Doubt.SEVERAL_FIT)
    if better or (compared and how < _least_fit(hits)):
        return _Claim((*better, student), Doubt.NAME_DISAGREES)
    if how < NameFit.MIDDLE_NAME or not compared:
        if all(hit.other_domain for hit in hits):
            return _Claim(held, Doubt.OTHER_DOMAIN)
        if not compared and all(map(evidence.keys.is_stray, hits)):
            return _Claim(held, Doubt.OTHER_COLUMN)
        if all(hit.columns in evidence.discredited for hit in hits):
            return _Claim(held, Doubt.OTHER_NUMBERING)
    rivals = tuple(other for other, fit in fits.items() if compared and fit == how < NameFit.MIDDLE_NAME)
    return _Claim(held, rivals=rivals, firm=compared and how >= NameFit.MIDDLE_NAME)


def _least_fit(hits: Sequence[Hit]) -> NameFit:
    """A typed number is one slip away from a sibling's. A whole address is not, so it may vouch for a short name."""
    return NameFit.SHORTENED if any(hit.key.domain for hit in hits) else NameFit.PART


def _by_name(evidence: Evidence, writer: int, refused: Collection[int]) -> _Claim | None:
    fits = {student: fit for student, fit in evidence.fits(writer).items() if student not in refused}
    best = max(fits.values(), default=NameFit.NONE)
    if best < NameFit.MIDDLE_NAME:
        return None
    closest = tuple(student for student, fit in fits.items() if fit == best)
    rivals = tuple(student for student, fit in fits.items() if NameFit.PART <= fit < best)
    mentioned = tuple(student for student in evidence.keys.mentioned(writer) if student not in refused)
    if len(closest) > 1 or (mentioned and closest[0] not in mentioned):
        return _Claim((*closest, *mentioned), Doubt.SEVERAL_FIT, rivals)
    return _Claim(closest, Doubt.ID_DIFFERS if evidence.ids_differ(writer, closest[0]) else None, rivals)


def _decide(claims: dict[int, _Claim]) -> tuple[dict[int, int], dict[int, Doubt]]:
    """A claim stands if nobody else has as good a one, and each rival has an essay of their own."""
    wanted = Counter(student for claim in claims.values() for student in claim.students[:1])
    wanted.update(s for claim in claims.values() if claim.doubt is Doubt.SEVERAL_FIT for s in claim.students[1:])
    firmly = Counter(claim.students[0] for claim in claims.values() if claim.firm and not claim.doubt)
    spoken_for = {claim.students[0] for claim in claims.values() if not claim.doubt}
    certain, doubts = {}, {}
    for writer, claim in claims.items():
        student = claim.students[0]
        if claim.doubt:
            doubts[writer] = claim.doubt
        elif (firmly if claim.firm else wanted)[student] > 1:
            doubts[writer] = Doubt.CONTESTED
        elif not spoken_for.issuperset(claim.rivals):
            doubts[writer] = Doubt.SEVERAL_FIT
        else:
            certain[writer] = student
    return certain, doubts


def _suggest(evidence: Evidence, writer: int, free: Collection[int], writers_left: int) -> Proposal | None:
    """The likeliest of the students who are left, for a writer whom nothing ties to one."""
    if mentioned := [student for student in evidence.keys.mentioned(writer) if student in free]:
        return Proposal(tuple(dict.fromkeys(mentioned))[:_MOST_PROPOSED], Doubt.ID_IN_NAME)
    fits = dict.fromkeys(evidence.lookalikes(writer, free, writers_left), NameFit.SPELLING)
    fits |= {student: min(fit, NameFit.PART) for student, fit in evidence.fits(writer).items() if student in free}
    if not fits:
        return None
    best = max(fits.values())
    ranked = sorted((s for s in fits if fits[s] >= min(best, NameFit.SPELLING)), key=lambda s: (-fits[s], s))
    return Proposal(tuple(ranked[:_MOST_PROPOSED]), _DOUBT_OF_FIT[best])


@dataclass(frozen=True)
class Members:
    writers: dict[int, int]
    """For each listed student who has no essay of their own, the writer whose essay is their group's."""
    unknown: list[str]
    """The groups for which nobody but the one who handed the essay in could be found."""

    def notes(self) -> list[str]:
        remedy = "Add them to the essay with “Correct…” in the window's Essays step, or enter their grades yourself."
        return [f"The other members of {listed(self.unknown)} are not known. {remedy}"] if self.unknown else []


def is_named_for_group(essay: Essay | ScoreRow) -> bool:
    return bool(essay.group) and essay.name in ("", essay.group) and not essay.other_ids


def writer_identity(essay: Essay | ScoreRow, group_bears_members_id: bool) -> Identity:
    """A file that is named for a group has either one member's id, or the group's, which may be anyone's too."""
    if is_named_for_group(essay):
        if group_bears_members_id:
            return Identity("", (essay.id,), place=essay.id)
        if essay.name:
            return Identity(essay.name, ("",), place=essay.id)
    return essay_identity(essay, essay.other_ids)


def members(matching: Matching, rows: Sequence[ScoreRow], students_groups: Sequence[str]) -> Members:
    """`rows` are the writers', and `students_groups` has the group that is listed for each student, or nothing."""
    spoken_for = set(matching.certain.values())
    spoken_for.update(each.students[0] for writer, each in matching.proposed.items() if not rows[writer].group)
    handed_in: dict[str, list[int]] = {}
    for writer, row in enumerate(rows):
        if row.group:
            handed_in.setdefault(run_together(row.group), []).append(writer)
    # A group whose members have different grades has no one grade to pass on.
    grades = [(row.marks, row.off_scale) for row in rows]
    agreed = {group: own[0] for group, own in handed_in.items() if len({grades[at] for at in own}) == 1}
    listed_groups = [run_together(group) for group in students_groups]
    found = {
        student: agreed[group]
        for student, group in enumerate(listed_groups)
        if group in agreed and student not in spoken_for
    }
    unknown = [rows[own[0]].group for group, own in handed_in.items() if len(own) == 1 and group not in listed_groups]
    return Members(found, unknown)
