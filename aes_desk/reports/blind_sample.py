"""What a second marker is sent: essays with nothing to say who wrote them, or what anyone made of them."""

import random
import re
from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path

from aes_desk.assignment.intake.importing import is_project
from aes_desk.assignment.intake.writers import writers_of
from aes_desk.assignment.moderation.samples import BlindSample
from aes_desk.assignment.people.students import masked
from aes_desk.exchange.exporting.marking_sheet import CODE_LETTERS, PREFIX_LENGTH, digest, marking_sheet, opening_of
from aes_desk.exchange.files.atomic import write_whole
from aes_desk.exchange.students.mentions import Likeness, Mention, NameFinder, replaced
from aes_desk.reports.sheets.families import Families, every_name
from aes_desk.reports.typesetting import PaperSize, printed_pages, runs_right_to_left, typeset, unprinted_notes
from aes_desk.scoring.methods import DEFAULT_METHOD
from aes_desk.storage.file import create_file
from aes_desk.storage.state import ProjectState, SecondGrade, SecondMarking, StoredEssay, in_use
from aes_desk.support.errors import ExportError
from aes_desk.text.quiz import answers_in
from aes_desk.text.tokens import HEADING_WORDS, fingerprint

_HIDDEN = "[name]"
_ADDRESS = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
_SHORTEST_ID = 4
_OF_THE_SUBJECT = 3
"""A word that this many essays use is what they are about, though a student is also called that."""


def blind_sample(state: ProjectState, keys: list[int]) -> BlindSample:
    used, blinder = {code[:PREFIX_LENGTH] for _, code in state.second_markings}, _Blinder(state)
    prefix = random.choice(sorted(set(map("".join, product(CODE_LETTERS, repeat=PREFIX_LENGTH))) - used))
    asked = tuple(SecondGrade(on, each.name, each.scale) for on, each in in_use(state.criteria).items())
    essays, markings, first_key = {}, {}, max(state.criteria) + 1
    for at, key in enumerate(keys):
        code = f"{prefix}-{at + 1:02}"
        essay = StoredEssay(code, "", blinder.text(key), pages=state.essays[key].pages)
        essays[first_key + at] = essay
        markings[key, code] = SecondMarking(fingerprint(essay.content), digest(opening_of(essay.text)), asked)
    setup = replace(state.setup, method=DEFAULT_METHOD, vectors=None)
    blind = ProjectState(setup, last_key=max(essays), is_blind=True, essays=essays, criteria=state.criteria)
    return BlindSample(blind, markings)


class _Blinder:
    def __init__(self, state: ProjectState) -> None:
        self._state, self._students, self._families = state, NameFinder(every_name(state)), Families(state)
        tasks = state.setup.tasks
        self._given = "\n".join([*(task.given for task in tasks), *(p.text for task in tasks for p in task.key_points)])

    def text(self, key: int) -> str:
        """Without any student's name, the writers' ids, or an address."""
        essay, known, own = self._state.essays[key], self._state.authorship.get(key), self._families.own_names(key)
        ids = [id for writer in writers_of(essay, known) for id in writer.keys if any(map(str.isdigit, id))]
        labels = [label for label in (*ids, known.group if known else "") if len(label) >= _SHORTEST_ID]
        text = re.sub("|".join([_ADDRESS, *(rf"\b{re.escape(label)}\b" for label in labels)]), _HIDDEN, essay.text)
        text = "\n".join(self._line(line, own) for line in masked(text, essay.name).split("\n"))
        return re.sub("•{2,}(?:[ ,.-]+•+)*", _HIDDEN, text)

    def _line(self, line: str, own: Collection[str]) -> str:
        """A heading or a signature goes whole, since a nickname may stand beside the part that is known."""
        mentions = self._students.find(line)
        is_short = len(line.split()) <= HEADING_WORDS and not line.endswith((".", "!", "?", '"', "”"))
        if is_short and not self._state.setup.questions and any(each.names.intersection(own) for each in mentions):
            return _HIDDEN
        return replaced(line, [each for each in mentions if self._is_a_name(line, each)], _HIDDEN)

    def _is_a_name(self, line: str, mention: Mention) -> bool:
        if mention.likeness is not Likeness.PART:
            return mention.likeness is Likeness.WHOLE
        word = re.compile(rf"\b{re.escape(line[mention.start : mention.end])}\b")
        uses = sum(bool(word.search(essay.text)) for essay in self._state.essays.values())
        return uses < _OF_THE_SUBJECT and not word.search(self._given)


def files_of(target: Path) -> list[Path]:
    """A project holds everything. A sheet of grades has the essays in a PDF beside it."""
    return [target] if is_project(target) else [target, target.with_name(f"{target.stem} essays.pdf")]


def save_sample(sample: BlindSample, title: str, target: Path, paper: PaperSize) -> list[str]:
    """The ending of `target` chooses the form. Returns notes for the teacher."""
    state, criteria = sample.state, list(in_use(sample.state.criteria).values())
    if taken := next(filter(Path.exists, files_of(target)), None):
        raise ExportError(f"“{taken.name}” already exists, and may be a colleague’s work. Choose another name.")
    if is_project(target):
        create_file(target, state)
        return []
    contents = {
        "title": title,
        "sheet": target.name,
        "tasks": [
            {"name": name, "text": _lines(task.text), "points": list(map(asdict, task.key_points))}
            for name, task in zip(_question_names(state), state.setup.tasks, strict=True)
        ],
        "passages": [
            _lines(passage) for passage in dict.fromkeys(task.passage for task in state.setup.tasks) if passage
        ],
        "criteria": [
            {
                "name": each.name,
                "scale": f"{each.scale.format(each.scale.low)} to {each.scale.format(each.scale.high)}",
                "summary": each.summary,
                "bands": [(band.grades, band.description) for band in each.bands()],
            }
            for each in criteria
        ],
        "essays": [
            {
                "code": essay.id,
                "pages": printed_pages(essay.pages),
                "parts": list(
                    zip(_question_names(state), map(_lines, answers_in(essay.text) or [essay.text]), strict=True)
                ),
            }
            for essay in state.essays.values()
        ],
    }
    essays = typeset("blind", contents, paper)
    write_whole(files_of(target)[1], essays.pdf)
    write_whole(target, marking_sheet({essay.id: essay.text for essay in state.essays.values()}, criteria))
    return unprinted_notes(essays)


def _question_names(state: ProjectState) -> list[str]:
    """An essay's one task has none."""
    return [state.criteria[key].criterion.name for key in state.setup.questions] or [""]


def _lines(text: str) -> Sequence[tuple[bool, str]]:
    return [(runs_right_to_left(line), line) for line in text.splitlines() if line.strip()]
