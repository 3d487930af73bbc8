from dataclasses import replace

import numpy as np
import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.style import ERRORS, STYLE_GROUPS
from aes_desk.languages.english.language import ENGLISH
from aes_desk.models.loading import NO_MODELS
from aes_desk.scoring.heads import measures, shipped_heads
from tests.scoring.classes import CLASS, CLASS_SCORES


def test_measures_follow_the_scores():
    assert np.corrcoef([each.value for each in measures(ClassAnalysis.of(CLASS))], CLASS_SCORES)[0, 1] > 0.7


def test_an_essays_measure_does_not_depend_on_its_classmates():
    alone, empty = measures(ClassAnalysis.of(replace(CLASS, texts=(CLASS.texts[2], " "))))
    assert abs(alone.value - measures(ClassAnalysis.of(CLASS))[2].value) < 1e-9 and 0.5 < alone.error < 1
    assert empty is None


@pytest.mark.parametrize("models", [NO_MODELS, ENGLISH.models], ids=["without the encoder", "with it"])
def test_no_head_rewards_an_error(models):
    is_error = np.isin(list(STYLE_GROUPS), ERRORS)
    assert shipped_heads(models).weights[: is_error.size][is_error].max() <= 0
