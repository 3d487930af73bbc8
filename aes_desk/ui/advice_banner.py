"""What a teacher must know before using the machine's scores."""

from aes_desk.results import Advice
from aes_desk.ui.live_figures import ADVICE_STYLES
from aes_desk.ui.open_project import OpenProject
from aes_desk.ui.widgets.notices import Banner

_GRAVEST_FIRST = (Advice.NEEDS_GRADES, Advice.UNRELIABLE, Advice.KEEP_GRADING, Advice.READY)


class AdviceBanner(Banner):
    """The live advice, for the criterion that fares worst."""

    def __init__(self, project: OpenProject, only_cautions: bool) -> None:
        super().__init__()
        self._project, self._only_cautions = project, only_cautions
        project.figures.changed.connect(self.refresh)

    def refresh(self) -> None:
        figures, criteria = self._project.figures, self._project.desk.rubric.criteria
        self.setEnabled(not figures.updating)
        if not figures.assessments:
            self.say(figures.problem, "danger")
            return
        pairs = zip(criteria, figures.assessments, strict=True)
        criterion, worst = min(pairs, key=lambda pair: _GRAVEST_FIRST.index(pair[1].advice))
        title, tone = ADVICE_STYLES[worst.advice]
        has_machine_scores = self._project.desk.scores.snapshot is not None
        if self._only_cautions and not (
            has_machine_scores and worst.advice in (Advice.UNRELIABLE, Advice.KEEP_GRADING)
        ):
            self.say("")
            return
        about = f"{criterion.name}: " if len(criteria) > 1 and worst.advice is not Advice.READY else ""
        self.say(worst.sentence, tone, about + title + (" (updating…)" if figures.updating else ""))
