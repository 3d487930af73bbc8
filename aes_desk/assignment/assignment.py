"""An open project and everything that a teacher can do with it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from aes_desk.assignment.appeals.history import History
from aes_desk.assignment.commenting.feedback import Feedback, Remarks
from aes_desk.assignment.commenting.marks import Marks
from aes_desk.assignment.commenting.revisions import Revisions
from aes_desk.assignment.essays import Essays, Search
from aes_desk.assignment.exporting import Exporting
from aes_desk.assignment.grading import Grading
from aes_desk.assignment.key_points import KeyPoints
from aes_desk.assignment.moderation.second_marker import SecondMarker
from aes_desk.assignment.paper import Paper
from aes_desk.assignment.people.sections import Sections
from aes_desk.assignment.people.students import Students
from aes_desk.assignment.quiz import Quiz
from aes_desk.assignment.rubrics import Rubric
from aes_desk.assignment.scoring.concerns import Concerns
from aes_desk.assignment.scoring.scores import Scores
from aes_desk.assignment.scoring.spot_check import SpotChecks
from aes_desk.assignment.session import Change, Session
from aes_desk.assignment.sources import Sources
from aes_desk.scoring.methods import METHODS
from aes_desk.storage.backups import Backup
from aes_desk.storage.database import read_project
from aes_desk.storage.file import ProjectFile, create_file
from aes_desk.storage.state import SUFFIX, Place, ProjectState, Setup, class_prompts
from aes_desk.support.errors import InputError
from aes_desk.support.folders import cache_folder


class Assignment:
    """Each operation is on disk when it returns and is one undo step; a `DeskError` leaves everything as it was.

    Essays are known by key, and criteria by their index in `rubric.criteria`. Use it from one thread.
    """

    def __init__(self, file: ProjectFile) -> None:
        self.file = file
        """For keeping the work safe. Its contents change only through the operations."""
        self._session = session = Session(file.state, file.save)
        self.essays = Essays(session)
        self.students = Students(session)
        self.revisions = Revisions(session)
        self.sections = Sections(session)
        self.paper = Paper(session, self.sections)
        self.sources = Sources(session)
        self.rubric = Rubric(session)
        self.key_points = KeyPoints(session)
        self.quiz = Quiz(session)
        self.grading = Grading(session)
        self.history = History(session, file)
        self.feedback = Feedback(session)
        self.marks = Marks(session)
        self.remarks = Remarks(session)
        self.scores = Scores(session)
        self.concerns = Concerns(session)
        self.exporting = Exporting(session)
        self.spot_check = SpotChecks(session)
        self.second_marker = SecondMarker(session)
        self.find = Search(session, self.essays, self.grading, self.scores)

    @classmethod
    def create(cls, path: Path) -> Self:
        path = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
        create_file(path, ProjectState())
        return cls.open(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(ProjectFile(path.absolute()))

    def close(self) -> None:
        self._session.listeners.clear()
        self.file.close()

    def read_ahead(self) -> None:
        """Find what every screen asks of the whole class, so that the first to ask need not wait. Any thread may."""
        _ = self.essays.not_essays(), self.grading.order(), self.quiz.can_group
        _ = self.scores.sheet(), class_prompts(self.state)

    def lend(self) -> Self:
        """A twin for another thread to change or close. This one shows what it did, and refuses every change."""
        twin = type(self)(self.file)
        self._session.lend(twin._session)
        return twin

    def take_back(self, twin: Self) -> None:
        """Once that thread is done. The listeners hear now of all that it changed."""
        self._session.take_back(twin._session)

    @property
    def is_lent(self) -> bool:
        return self._session.is_lent

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def id(self) -> str:
        """It stays the same when the file is renamed or moved."""
        return self.file.id

    @property
    def cache_folder(self) -> Path:
        return cache_folder(self.id)

    @property
    def title(self) -> str:
        return self.path.stem

    @property
    def state(self) -> ProjectState:
        """Immutable, and so safe to hand to another thread."""
        return self._session.state

    @property
    def is_sample(self) -> bool:
        return self.state.is_sample

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        self._session.listeners.append(listener)

    @property
    def setup(self) -> Setup:
        return self.state.setup

    def change_setup(self, **fields: Any) -> None:
        """Set any fields of `Setup`. Edits of one field that follow one another are one undo step."""
        setup = replace(self.setup, **fields)
        if setup.method not in METHODS:
            raise InputError(f"There is no method “{setup.method}”. Choose one of: {', '.join(METHODS)}.")
        changed = [name for name in fields if getattr(setup, name) != getattr(self.setup, name)]
        label = f"Change {' and '.join(changed).replace('_', ' ')}"
        self._session.act(label, replace(self.state, setup=setup), join=True)

    def start_from(self, state: ProjectState) -> None:
        """For the library, as the project opens: it forgets every undo step."""
        self._session.start_from(state)

    def undo(self) -> int | None:
        """Returns the essay that the step was about, if any."""
        return self._session.undo()

    def redo(self) -> int | None:
        return self._session.redo()

    @property
    def undo_label(self) -> str | None:
        return self._session.past[-1].label if self._session.past else None

    @property
    def redo_label(self) -> str | None:
        return self._session.future[-1].label if self._session.future else None

    def is_large(self, redo: bool) -> bool:
        """Whether the step to undo, or to redo, was made by a twin."""
        steps = self._session.future if redo else self._session.past
        return bool(steps) and steps[-1].is_large

    @property
    def place(self) -> Place:
        """Where the teacher left off, as far as that still exists."""
        place = self.file.place
        essay = place.essay if place.essay in self.state.essays else None
        return Place(place.step, essay, place.criterion if place.criterion < len(self.rubric.criteria) else 0)

    def restore(self, backup: Backup) -> None:
        """Return to a backup. The present contents are backed up first, and undo brings them back too."""
        stored = read_project(backup.path)
        self.file.back_up()
        self.file.recall_history(stored.history)
        self._session.restore(stored.state)
