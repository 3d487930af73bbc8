"""Every student's measures and trend over a year."""

from collections.abc import Mapping
from dataclasses import dataclass

from aes_desk.library.growth.measures import measures_of
from aes_desk.library.growth.trend import FEWEST_ESSAYS, Direction, Series, Trend, trends
from aes_desk.library.growth.wording import signed
from aes_desk.library.students.portfolio import Portfolio
from aes_desk.library.survey import Survey
from aes_desk.reports.plots.growth import GrowthPoint
from aes_desk.storage.state import penalised
from aes_desk.support.phrases import counted
from aes_desk.support.progress import Progress, silent


@dataclass(frozen=True)
class Growth:
    """Both are by student id."""

    series: Mapping[str, Series]
    trends: Mapping[str, Trend]

    def points(self, found: Portfolio) -> list[GrowthPoint]:
        series = self.series[found.student.id]
        return [
            GrowthPoint(piece.place + 1, measure.value, measure.error, piece.is_teachers)
            for piece in found.pieces
            if (measure := series.get(piece.place))
        ]

    def sentence(self, student: str) -> str:
        trend = self.trends[student]
        if trend.change is None:
            return f"It takes at least {FEWEST_ESSAYS} essays to tell a change from the usual ups and downs."
        figures = f"{signed(trend.change)} over {counted(trend.essays, 'essay')}, give or take {trend.margin:.1f}"
        if trend.direction is Direction.UNCLEAR:
            return f"No clear change yet: the difference ({figures}) is within the usual ups and downs."
        moved = "risen" if trend.change > 0 else "fallen"
        return f"The measure has {moved} by more than the usual ups and downs: {figures}."


def growth_of(year: Survey, progress: Progress = silent) -> Growth:
    series: dict[str, dict] = {student.id: {} for student in year.students}
    for place, filed in enumerate(year.assignments):
        found, known = measures_of(filed, progress) if filed.attendance.essays else {}, filed.state.authorship
        # A penalty may be for work that is not their own, and a group's essay says nothing of one member's writing.
        others = penalised(filed.state.grades) | {key for key, each in known.items() if each.members or each.group}
        for student, key in filed.attendance.essays.items():
            if key in found and key not in others:
                series[student][place] = found[key]
    return Growth(series, trends(series))
