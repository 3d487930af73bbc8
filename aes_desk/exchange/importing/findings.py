"""What a preview of an import found."""

from dataclasses import dataclass, field

from aes_desk.exchange.grades.written import Written
from aes_desk.exchange.importing.grade_sheet import Join
from aes_desk.exchange.tables.choices import Choices
from aes_desk.exchange.tables.table import Table
from aes_desk.support.errors import InputError
from aes_desk.values.essays import Essay, EssayBatch, GradeColumn, Skipped


@dataclass
class Preview:
    """As much as could be read before `problem`, if there is one."""

    used: Choices
    """The choices given, with our guesses in place of None as far as reading got."""
    essays: tuple[Essay, ...] = ()
    has_own_ids: bool = True
    columns: list[GradeColumn] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    table: Table | None = None
    """The sheet that holds the essays."""
    join: Join | None = None
    written: dict[str, Written] = field(default_factory=dict)
    """The overall grades as the file has them, by essay id."""
    scale_guessed: bool = False
    problem: InputError | None = None

    @property
    def grade_table(self) -> Table | None:
        return self.join.table if self.join else self.table

    def batch(self) -> EssayBatch:
        if self.problem:
            raise self.problem
        return EssayBatch(self.essays, tuple(self.columns), tuple(self.skipped), tuple(self.warnings), self.has_own_ids)
