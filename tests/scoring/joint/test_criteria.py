from dataclasses import replace

import numpy as np
import pytest

from aes_desk.scoring.criteria import trait_of
from tests.analysis.helpers import prepare
from tests.scoring.classes import CLASS, CLASS_SCORES, grade_set


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("Overall", None),
        ("Criterion B", None),
        ("Milestone", None),
        ("Spelling & Punctuation", "conventions"),
        ("trait_word_choice", "vocabulary"),
        ("Sentence Structure", "sentences"),
        ("ORGANIZATION", "organisation"),
        ("Use of evidence", "content"),
    ],
)
def test_a_name_suggests_a_head(name, head):
    assert trait_of(name).head == head


def test_misspelling_costs_more_under_conventions_than_under_organisation():
    best = CLASS.texts[int(np.argmax(CLASS_SCORES))]
    misspelt = " ".join(word[1] + word[0] + word[2:] if len(word) == 6 else word for word in best.split())
    scorer = prepare("desk", replace(CLASS, texts=(*CLASS.texts, best, misspelt)))
    fits = (scorer.fit(replace(grade_set(), sources=(), criterion=name)) for name in ("Conventions", "Organization"))
    conventions, organisation = (fit.predicted[-2] - fit.predicted[-1] for fit in fits)
    assert conventions > max(1.3 * organisation, 0.3)
