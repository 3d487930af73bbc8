"""What a class most needs taught again, who needs it, and the class's own best examples."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from aes_desk.assignment.cascade import gets_feedback
from aes_desk.assignment.commenting.marks import decided
from aes_desk.assignment.quiz import marked_answers
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.session import Session
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.exchange.students.mentions import NameFinder
from aes_desk.feedback.drafting import quotable, strengths_in
from aes_desk.languages.known import TEMPLATES, language_coded
from aes_desk.languages.quoting import QuotableEssay
from aes_desk.languages.templates import MISSING_POINT, error_topic
from aes_desk.reports.sheets.families import every_name
from aes_desk.reports.typesetting import PaperSize, typeset, unprinted_notes
from aes_desk.storage.state import ProjectState
from aes_desk.support.messages import Progress, reported, silent
from aes_desk.text.analysed import Extent
from aes_desk.text.annotation import ELEMENTS, Annotation, PointStatus, repeats
from aes_desk.values.marks import Mark, MarkKind

_MOST_GAPS, _MOST_ERRORS, _MOST_SKILLS = 5, 6, 6
_SLIPS_SHOWN, _EXAMPLES_SHOWN = 3, 2
_PLAIN_ALONE = ("spelling", "homophone")
_NOT_IN_ONE_SENTENCE = ("developed",)


@dataclass(frozen=True)
class Need:
    title: str
    essays: Mapping[int, int]
    """How often each essay has it, the most first."""
    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Skill:
    title: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Reteaching:
    read: int
    points: tuple[Need, ...]
    gaps: tuple[Need, ...]
    errors: tuple[Need, ...]
    skills: tuple[Skill, ...]
    unmarked: str = ""


def reteaching(state: ProjectState, annotations: Mapping[int, Annotation], progress: Progress = silent) -> Reteaching:
    """Suggested marks count, and rejected ones do not."""
    essays, setup = {}, state.setup
    for key, annotation in annotations.items():
        if (text := state.essays[key].text) and gets_feedback(state, key):
            essays[key] = quotable(text, decided(state, key, annotation), setup.task)
    names = NameFinder(every_name(state))
    unmarked = next((language_coded(each.language).unmarked for each in annotations.values()), "")
    if setup.questions:
        right = {
            (key, each.name)
            for (key, on), grade in state.grades.items()
            if grade.value == (each := state.criteria[on].criterion).scale.high
        }
        answers = [
            (key, f"{name}: ", quotable(text, own, task))
            for key, essay in essays.items()
            for name, text, own, task in marked_answers(state, key, essay.annotation)
            if (key, name) not in right
        ]
        return Reteaching(len(essays), _points(answers), (), _errors(essays, names), (), unmarked)
    needs = _points((key, "", essay) for key, essay in essays.items()), _gaps(essays, progress), _errors(essays, names)
    return Reteaching(len(essays), *needs, _skills(state, essays, names), unmarked)


def _points(essays: Iterable[tuple[int, str, QuotableEssay]]) -> tuple[Need, ...]:
    """Each with who left it out or seems to say its opposite. An unsure one counts for nothing."""
    missed: dict[str, dict[int, int]] = defaultdict(dict)
    for key, question, essay in essays:
        for point, _ in (*essay.points(PointStatus.MISSING), *essay.points(PointStatus.CONTRADICTED)):
            missed[question + point][key] = 1
    return _commonest([Need(point, who) for point, who in missed.items()], len(missed))


def _gaps(essays: Mapping[int, QuotableEssay], progress: Progress) -> tuple[Need, ...]:
    found: dict[str, dict[int, int]] = defaultdict(dict)
    for key, essay in reported(list(essays.items()), "Finding gaps", progress):
        templates = language_coded(essay.annotation.language).templates
        for name, topic in {**templates.on_ideas, **templates.on_sentences}.items():
            if name != MISSING_POINT and (essay.lacks(name.removeprefix("add-")) or topic.find(essay)):
                found[name][key] = 1
    if "add-counterclaim" in found and "add-rebuttal" in found:
        # There is nothing to answer until there is a counterclaim.
        found["add-rebuttal"] = {key: 1 for key in found["add-rebuttal"] if key not in found["add-counterclaim"]}
    return _commonest([Need(TEMPLATES[topic].title, who) for topic, who in found.items() if who], _MOST_GAPS)


def _errors(essays: Mapping[int, QuotableEssay], names: NameFinder) -> tuple[Need, ...]:
    who: dict[str, Counter[int]] = defaultdict(Counter)
    slips: dict[str, Counter[str]] = defaultdict(Counter)
    for key, essay in essays.items():
        text = essay.text.text
        for group in repeats(text, essay.slips):
            who[group.title][key] = len(group.marks)
            slips[group.title].update(each for each in _shown(essay, group.marks) if not names.find(each))
    needs = [
        Need(
            title if "/" in title else title.capitalize(),
            dict(counts.most_common()),
            tuple(slip for slip, _ in slips[title].most_common(_SLIPS_SHOWN)),
        )
        for title, counts in who.items()
    ]
    return _commonest(needs, _MOST_ERRORS)


def _shown(essay: QuotableEssay, marks: Sequence[Mark]) -> list[str]:
    """Most slips make sense only among their neighbours. Nothing is shown from an essay with a concern."""
    label, text = marks[0].label, essay.text.text
    if any(mark.kind is MarkKind.CONCERN for mark in essay.marks):
        return []
    if label in _PLAIN_ALONE:
        fit = (mark for mark in marks if mark.suggestion and essay.is_fit(Extent(mark.start, mark.end)))
        return list(dict.fromkeys(f"{text[mark.start : mark.end]} → {mark.suggestion}".lower() for mark in fit))
    found = TEMPLATES[error_topic(label)].find(essay)
    return [each for each in re.split("; (?=“)", found.quote.removesuffix(".")) if "→" in each] if found else []


def _commonest(needs: list[Need], most: int) -> tuple[Need, ...]:
    return tuple(sorted(needs, key=lambda need: -len(need.essays))[:most])


def _skills(state: ProjectState, essays: Mapping[int, QuotableEssay], names: NameFinder) -> tuple[Skill, ...]:
    """An essay gives one example at most, so that many students see their own words."""
    unused, skills = _better_half(state, essays), []
    seen: set[str] = set()
    languages = {language_coded(essay.annotation.language) for essay in essays.values()}
    strengths = {name: each for language in languages for name, each in language.templates.strengths.items()}

    praise = cache(lambda key: strengths_in(essays[key]))

    def examples(topic: str) -> Iterator[str]:
        for key in list(unused):
            essay, found = essays[key], praise(key).get(topic)
            if not found or found.quote in seen or "…" in found.quote or essay.language.is_personal(found.quote):
                continue
            if found.label in ELEMENTS and (
                found.quote[1].islower() or essay.language.leans_on_another(found.quote[1:])
            ):
                continue
            if not names.find(found.quote) and not any(map(essay.faults, found.places)):
                unused.remove(key)
                seen.add(found.quote)
                yield found.quote

    for topic in (name for name in strengths if name not in _NOT_IN_ONE_SENTENCE):
        if shown := tuple(quote for _, quote in zip(range(_EXAMPLES_SHOWN), examples(topic), strict=False)):
            skills.append(Skill(strengths[topic].title, shown))
    return tuple(skills[:_MOST_SKILLS])


def _better_half(state: ProjectState, essays: Mapping[int, QuotableEssay]) -> list[int]:
    """The best first: by score, then by the fewest slips. A flagged essay may not be the student's own, or private."""
    sheet = Scores(Session(state)).sheet()
    rows = dict(zip(state.essays, sheet.rows, strict=True))

    def merit(key: int) -> tuple[bool, float, float]:
        total, essay = sheet.total(rows[key]), essays[key]
        return total is not None, total or 0, -(len(essay.slips) + 1) / (len(essay.text.words) + 1)

    def is_fit(key: int) -> bool:
        if rows[key].is_penalty:
            return False
        return not rows[key].flags and all(mark.kind is not MarkKind.CONCERN for mark in essays[key].marks)

    scored = [key for key in essays if merit(key)[0]]
    ranked = sorted(scored or essays, key=merit, reverse=True)
    return list(filter(is_fit, ranked[: (len(ranked) + 1) // 2]))


CAVEAT = "The marks are made by software. It misses many slips and gaps, and some that it finds are wrong."


@dataclass(frozen=True)
class NeedLine:
    title: str
    share: str
    who: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class ReteachPages:
    title: str
    points: list[NeedLine]
    gaps: list[NeedLine]
    errors: list[NeedLine]
    skills: tuple[Skill, ...]
    caveat: str = CAVEAT


def reteach_pages(found: Reteaching, title: str, name: Callable[[int], str], most: int | None = None) -> ReteachPages:
    """With `most`, no line names more students than that."""

    def line(need: Need) -> NeedLine:
        who = [_isolated(name(key)) + f" ({times})" * (times > 1) for key, times in islice(need.essays.items(), most)]
        who += [f"and {left:,} more, named in print"] if (left := len(need.essays) - len(who)) else []
        return NeedLine(need.title, f"{len(need.essays):,} of {found.read:,}", " · ".join(who), need.examples)

    points, gaps, errors = (list(map(line, needs)) for needs in (found.points, found.gaps, found.errors))
    return ReteachPages(title, points, gaps, errors, found.skills, found.unmarked or CAVEAT)


def _isolated(name: str) -> str:
    """So that one written from the right keeps its place in a list. Hundreds of isolates are slow to lay out."""
    return name if name.isascii() else f"\u2068{name}\u2069"


def save_reteach_pages(pages: ReteachPages, paper: PaperSize, target: Path, inputs: Sequence[Path] = ()) -> list[str]:
    """One part is for the teacher, with names, and one for the class, without. Returns notes for the teacher."""
    printed = typeset("reteach", asdict(pages), paper)
    write_whole(target, printed.pdf, inputs)
    return unprinted_notes(printed)
