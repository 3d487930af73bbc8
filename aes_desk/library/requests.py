"""Heavy work that the window hands to its second process. Only there is numpy imported."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from aes_desk.library.year_index import YearIndex
from aes_desk.reports.typesetting import PaperSize
from aes_desk.support.messages import Progress
from aes_desk.values.identity import Enrolment

if TYPE_CHECKING:
    from aes_desk.library.growth.year import Growth


def year_growth(year: YearIndex, progress: Progress) -> "Growth":
    from aes_desk.library.growth.year import growth_of

    return growth_of(year, progress)


def student_pages(
    paper: PaperSize, year: YearIndex, students: Sequence[Enrolment], target: Path, progress: Progress
) -> list[str]:
    from aes_desk.library.growth.outputs import save_pages

    return save_pages(year, year_growth(year, progress), students, paper, target, progress)


def growth_table(year: YearIndex, students: Sequence[Enrolment], target: Path, progress: Progress) -> list[str]:
    from aes_desk.library.growth.outputs import write_growth

    write_growth(year, year_growth(year, progress), students, target)
    return []
