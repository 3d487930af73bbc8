"""The Score step before there are any scores."""

from aes_desk.support.messages import counted
from aes_desk.ui.common.advice_banner import AdviceBanner
from aes_desk.ui.common.open_project import OpenProject, Step
from aes_desk.ui.widgets.buttons import button
from aes_desk.ui.widgets.layout import restyle
from aes_desk.ui.widgets.notices import EmptyState
from aes_desk.values.results import Advice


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
        assignment, figures = self._project.assignment, self._project.figures
        graded = assignment.grading.count()
        rest = len(set(assignment.sections.in_view()) - assignment.grading.graded())
        advice = figures.assessments[figures.weakest].advice if figures.assessments else None
        # While the figures are on their way, let the scoring itself say if there are too few grades.
        may_score = figures.can_score or (figures.updating and graded > 0)
        is_timely = may_score and advice is not Advice.NEEDS_GRADES
        if is_timely:
            self.title.setText(f"Score the other {counted(rest, 'essay')}")
            self.text.setText(
                f"The machine learns from the {graded:,} you graded.\nYou can review and change any score."
            )
        else:
            self.title.setText("Grade a few essays first")
            self.text.setText("The machine learns your standards from them, then scores the rest.")
        self._grade_button.setText("Grade more essays" if graded else "Start grading")
        self.score_button.setText("Score the rest" if is_timely else "Score anyway")
        self.score_button.setVisible(may_score)
        leading = self.score_button if is_timely and advice in (Advice.READY, None) else self._grade_button
        for each in (self.score_button, self._grade_button):
            restyle(each, "role", "primary" if each is leading else "")
        self._advice.refresh()
