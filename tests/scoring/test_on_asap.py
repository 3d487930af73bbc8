from dataclasses import replace

import numpy as np
import pytest

from aes_desk.experiments.corpora import ASAP, load_corpora
from aes_desk.scoring.agreement.metrics import qwk, snap
from aes_desk.scoring.interface import GradeSet, SourceGrades
from tests.analysis.helpers import prepare


@pytest.mark.corpus
def test_150_source_essays_and_25_grades_score_a_class_well(shared):
    asap = load_corpora(shared / "data" / ASAP)[ASAP]
    random, agreements, falls = np.random.default_rng(0), [], []
    for _ in range(10):
        source, target = (asap[name].subset(random.permutation(len(asap[name]))[:150]) for name in ("set1", "set2"))
        scorer = prepare("desk", target.prompt, [source.prompt])
        graded, rest = np.split(random.permutation(150), [25])
        grade_set = GradeSet(target.scale, target.grades(graded), (SourceGrades(source.scale, source.grades()),))
        fit = scorer.fit(grade_set)
        agreements.append(qwk(target.scores[rest], snap(fit.predicted[rest], target.scale)))
        misled = scorer.fit(
            replace(grade_set, sources=(SourceGrades(source.scale, dict(enumerate(14 - source.scores))),))
        )
        falls.append(fit.rhos[0].value - misled.rhos[0].value)
    assert np.mean(agreements) >= 0.65
    assert min(falls) > 0.2
