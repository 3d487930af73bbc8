"""A method fitted to one criterion's grades, with how far it can be trusted. Essays are the scorer's own indices."""

from dataclasses import replace

import numpy as np

from aes_desk.scoring.agreement.advice import (
    FEWEST_FOR_VERDICT,
    FEWEST_GRADES,
    advise,
    describe_closeness,
    describe_outliers,
    describe_rho,
    near_enough,
    yielding,
)
from aes_desk.scoring.agreement.calibration import Calibration
from aes_desk.scoring.agreement.metrics import bootstrap_qwk, snap
from aes_desk.scoring.criteria import OVERALL
from aes_desk.scoring.evidence.key_points import PointSum
from aes_desk.scoring.interface import Fit, GradeSet
from aes_desk.support.messages import Progress, silent
from aes_desk.values.results import Assessment, MachineScore, Surprise

_SURPRISING_ERRORS = 1.8


class Fitted:
    def __init__(self, fit: Fit, grade_set: GradeSet, progress: Progress = silent) -> None:
        self.grade_set, self.fit = grade_set, fit
        checked = grade_set.grades if len(grade_set.grades) >= FEWEST_GRADES else {}
        self._graded, self._grades = np.array(list(checked), dtype=int), np.array(list(checked.values()), dtype=float)
        unseen = self.fit.predicted.copy()
        if checked:
            unseen[self._graded] = self.fit.held_out(progress)
        self._held_out, sound = unseen[self._graded], ~self.fit.outliers[: len(checked)]
        self._calibration = Calibration(
            unseen, self._graded[sound], self._grades[sound], grade_set.scale, self.fit.usual_correlation
        )

    def assessment(self, unlearned: int = 0) -> Assessment:
        """There must be `FEWEST_GRADES` grades, not all the same. `unlearned` more are penalties or twins."""
        fit, scale = self.fit, self.grade_set.scale
        levels = snap(self._held_out, scale)
        rho = max(filter(None, fit.rhos), key=lambda rho: rho.value, default=None)
        is_default_method = fit.usual_correlation is not None or isinstance(fit, PointSum)
        left, trait = fit.predicted.size - self._grades.size - unlearned, self.grade_set.trait
        cv_qwk = bootstrap_qwk(self._grades, levels)
        so_far = cv_qwk.value if cv_qwk else 0.0
        expected = yielding(usual := self._calibration.forecast(), so_far)
        # A small class widens the interval by luck alone, which no grade would take away.
        judged = replace(expected, low=self._calibration.forecast(True).low) if expected == usual else expected
        advice, sentence = advise(judged, so_far, self._grades.size, left, is_default_method, trait is not OVERALL)
        # A promise would contradict "too early to judge", and a forecast that has had to yield.
        may_promise = expected == usual and self._grades.size >= FEWEST_FOR_VERDICT
        return Assessment(
            self._grades.size,
            advice,
            sentence + describe_outliers(int(fit.outliers.sum())),
            rho=rho,
            source_rhos=tuple(fit.rhos),
            rho_is_known=fit.rho_is_known,
            rho_note=describe_rho(rho, fit.rho_is_known, len(fit.rhos)) if rho else "",
            cv_qwk=cv_qwk,
            expected_qwk=expected,
            held_out=dict(zip(self._graded.tolist(), levels.tolist(), strict=True)),
            can_score=True,
            within_point=self._calibration.share_within(near_enough(scale)),
            closeness=describe_closeness(self._calibration.share_within, scale) if may_promise else "",
        )

    def scores(self) -> list[MachineScore]:
        return self._calibration.machine_scores(self.fit.predicted)

    def surprises(self) -> list[Surprise]:
        """Most surprising first. A grade that the method did not learn from is always one."""
        errors = np.abs(self._grades - self._held_out) / self._calibration.typical_error
        levels = snap(self._held_out, self.grade_set.scale)
        return [
            Surprise(int(self._graded[row]), float(self._grades[row]), float(levels[row]))
            for row in np.argsort(-errors)
            if (errors[row] >= _SURPRISING_ERRORS or self.fit.outliers[row])
            and not np.isclose(levels[row], self._grades[row])
        ]
