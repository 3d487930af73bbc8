"""The Score step before there are any scores."""

from aes_desk.exchange.phrases import counted
from aes_desk.ui.advice_banner import AdviceBanner
from aes_desk.ui.open_project import OpenProject, Step
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import restyle
from aes_desk.ui.widgets.notices import EmptyState


class Invitation(EmptyState):
    def __init__(self, project: OpenProject) -> None:
        score = button("Score the rest", role="primary")
        grade = button("Grade more essays", lambda: project.step_wanted.emit(Step.GRADE))
        advice = AdviceBanner(project, only_cautions=False)
        super().__init__("chart-box-outline", "", "", grade, score, detail=advice)
        self._project, self._advice, self._grade_button = project, advice, grade
        self.score_button = score
        project.figures.changed.connect(self.refresh)

    def refresh(self) -> None:
        desk, figures = self._project.desk, self._project.figures
        graded = desk.grading.count()
        rest = len(desk.essays.all()) - graded
        # While the figures are on their way, let the scoring itself say if there are too few grades.
        may_score = figures.can_score or (figures.updating and graded > 0)
        if may_score:
            self.title.setText(f"Score the other {counted(rest, 'essay')}")
            self.text.setText(
                f"The machine learns from the {graded:,} you graded. You can review and change any score."
            )
        else:
            self.title.setText("Grade a few essays first")
            self.text.setText("The machine learns your standards from them, and then scores the rest.")
        self.score_button.setVisible(may_score)
        restyle(self._grade_button, "role", "" if may_score else "primary")
        self._advice.refresh()
