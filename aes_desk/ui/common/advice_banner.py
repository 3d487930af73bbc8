"""The live advice, wherever the teacher is about to rely on the machine."""

from dataclasses import replace

from aes_desk.ui.common.open_project import OpenProject
from aes_desk.ui.widgets.notices import Banner
from aes_desk.values.results import Advice, Assessment

_STYLES = {
    Advice.NEEDS_GRADES: ("Grade a few essays", "info"),
    Advice.KEEP_GRADING: ("Keep grading", "info"),
    Advice.READY: ("Ready to score", "good"),
    Advice.UNRELIABLE: ("Do not rely on the scores", "danger"),
}


def show_advice(banner: Banner, assessment: Assessment, criterion: str = "", note: str = "") -> None:
    title, tone = _STYLES[assessment.advice]
    about = f"{criterion}: " if criterion else ""
    banner.say(assessment.sentence.removeprefix(f"{title}. "), tone, about + title + note)


class AdviceBanner(Banner):
    """For the criteria that fare worst."""

    def __init__(self, project: OpenProject, only_cautions: bool) -> None:
        """With `only_cautions`, it speaks only when there are machine scores and a reason to doubt them."""
        super().__init__()
        self._project, self._only_cautions = project, only_cautions
        project.figures.changed.connect(self.refresh)

    def refresh(self) -> None:
        figures, assignment = self._project.figures, self._project.assignment
        self.setEnabled(not figures.updating)
        if self._only_cautions and assignment.scores.snapshot is None:
            self.say("")
        elif not figures.assessments:
            self.say(figures.problem, "danger")
        else:
            weakest, criteria = figures.assessments[figures.weakest], assignment.rubric.criteria
            is_ready = weakest.advice is Advice.READY
            alike = [
                one.name
                for one, each in zip(criteria, figures.assessments, strict=True)
                if each.advice is weakest.advice
            ]
            criterion = ", ".join(alike) if len(alike) < len(criteria) else ""
            if is_ready and self._only_cautions and not weakest.caution:
                self.say("")
            else:
                cautioned = replace(weakest, sentence=f"{weakest.sentence} {weakest.caution}".strip())
                show_advice(self, cautioned, criterion, " (updating…)" if figures.updating else "")
