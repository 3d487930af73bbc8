"""Every student's measures and trend over a year."""

from collections.abc import Mapping
from dataclasses import dataclass

from aes_desk.library.growth.measures import measures_of
from aes_desk.library.growth.trend import FEWEST_ESSAYS, Direction, Series, Trend, trends
from aes_desk.library.growth.wording import signed
from aes_desk.library.students.portfolio import Portfolio
from aes_desk.library.survey import Filed, Survey
from aes_desk.reports.plots.growth import GrowthPoint
from aes_desk.storage.state import penalised
from aes_desk.support.phrases import counted
from aes_desk.support.progress import Progress, silent

_SENTENCES = {
    Direction.TOO_FEW: f"It takes at least {FEWEST_ESSAYS} essays to tell a change from the usual ups and downs.",
    Direction.UNCLEAR: "No clear change yet: the differences are within the usual ups and downs.",
    Direction.UP: "The later essays read as stronger, by more than the usual ups and downs.",
    Direction.DOWN: "The later essays read as weaker, by more than the usual ups and downs.",
}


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
        return _SENTENCES[self.trends[student].direction]

    def figures(self, student: str) -> str:
        trend = self.trends[student]
        if trend.change is None:
            return ""
        over = counted(trend.essays, "essay")
        return f"The change is {signed(trend.change)} over {over}, give or take {trend.margin:.1f}."

    def of_final_work(self, year: Survey) -> "Growth":
        """Without the essays whose scores the teacher has not given, accepted or exported."""

        def is_final(student: str, filed: Filed) -> bool:
            return filed.attendance.essays.get(student) in filed.final

        series = {
            student: {at: measure for at, measure in own.items() if is_final(student, year.assignments[at])}
            for student, own in self.series.items()
        }
        return Growth(series, trends(series))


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
