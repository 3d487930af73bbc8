from dataclasses import replace

import numpy as np

from aes_desk.scoring.measure import measure_name, measures
from tests.scoring.classes import CLASS, CLASS_SCORES


def test_measures_follow_the_scores():
    assert np.corrcoef([each.value for each in measures(CLASS)], CLASS_SCORES)[0, 1] > 0.7


def test_an_essays_measure_does_not_depend_on_its_classmates():
    alone, empty = measures(replace(CLASS, texts=(CLASS.texts[2], " ")))
    assert abs(alone.value - measures(CLASS)[2].value) < 1e-9 and 0.5 < alone.error < 1
    assert empty is None


def test_the_name_changes_with_the_encoder(request):
    without = measure_name()
    request.getfixturevalue("models")
    assert measure_name() != without
