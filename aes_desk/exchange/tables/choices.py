"""What a user can say about an import in place of our guesses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from aes_desk.exchange.tables.timestamps import DateOrder
from aes_desk.support.errors import InputError
from aes_desk.values.gradebook import PointsTable
from aes_desk.values.identity import Answers
from aes_desk.values.scales import Scale

NO_COLUMN = ""


@dataclass(frozen=True)
class Choices:
    """None means "guess". A column is named by its header or its letter, or is `NO_COLUMN`."""

    sheet: str | None = None
    id_column: str | None = None
    name_column: str | None = None
    essay_column: str | None = None
    where: tuple[str, str] | None = None
    """A column and a value: only rows that hold it are read."""
    score_column: str | None = None
    """Like the criteria, a column of the grade sheet if there is one."""
    scale: Scale | None = None
    criteria: Mapping[str, Scale | None] = field(default_factory=dict)
    quiz: bool | None = None
    """Whether several columns are read, as the questions of a quiz."""
    questions: Mapping[str, Scale | None] = field(default_factory=dict)
    """Which, if not all that look like questions, each with its scale unless that is to be found."""
    question_scale: Scale | None = None
    """Of each question for which the file gives none."""
    prefers_quiz: bool = False
    """Guess a quiz even where one question's answers are much the longest, unless they are essays."""
    round_grades: bool = False
    """Move a grade that lies between two levels to the nearer."""
    points_table: PointsTable | None = None
    """Reads overall grades that are points or letters, if it is for `scale`."""
    grades_sheet: str | None = None
    grades_key: str | None = None
    """The column of the grade sheet that says whose grade it is."""
    date_order: DateOrder | None = None
    """Which of a student's rows is the latest may depend on it."""
    answers: Answers = field(default_factory=dict)
    """What the teacher has said of who is who on the grade sheet."""


class ChoiceNeeded(InputError):
    """An error that a choice can mend. `choice` names the field, so that the command line can name its option."""

    def __init__(self, message: str, choice: str) -> None:
        super().__init__(message)
        self.choice = choice
