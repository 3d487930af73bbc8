from dataclasses import replace

import numpy as np
import pytest

from aes_desk.languages.known import aspects_of
from aes_desk.scoring.criteria import scored_from, trait_of
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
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


def described(name, *levels, **more):
    return Criterion(name, Scale(1, 3), descriptions=levels, **more)


@pytest.mark.parametrize(
    ("criterion", "aspects"),
    [
        (described("Claim and Evidence"), "position support"),
        (described("Claims & Counter-claims"), "argument other_side"),
        (described("Sentence Structure"), "sentences"),
        (described("Topic sentences"), "organisation"),
        (described("Concluding paragraph"), "conclusion"),
        (described("Textual evidence"), "sources"),
        (described("Creativity", "Dull", "Some spark", "Original"), ""),
        (described("Row 2", "No other side", "Names an opposing view", "Refutes it with evidence"), "other_side"),
        (described("Row 3", "No evidence for the claim", "Relevant evidence for the claim", "Apt"), "support"),
        (described("Evidence", "None from the text", "Some from the text", "Apt"), "sources support"),
        (described("Criterion B", summary="Spelling and punctuation"), "conventions"),
        (described("Ideas", "No thesis", "A vague thesis", "A sharp thesis"), "meaning position"),
        (described("Organization", "Ideas are jumbled", "Ideas are grouped", "Ideas build"), "organisation"),
        (described("Overall", "No thesis", "A vague thesis", "A sharp thesis"), ""),
        (described("Part 1", *["Thesis, evidence, structure and spelling"] * 2, "Thesis"), ""),
        (described("Claim", evidence="conventions"), "conventions"),
        (described("Claim", evidence="whole"), ""),
    ],
)
def test_what_a_criterion_is_about_comes_from_the_teacher_then_its_name_then_its_descriptors(criterion, aspects):
    assert [aspect.name.lower() for aspect in aspects_of(criterion)] == aspects.split()


def test_the_choice_is_put_into_words():
    assert scored_from(described("Claim/Rebuttal")) == "the stated position; counterclaims and rebuttals"
    assert scored_from(described("Creativity")) == "the essay as a whole"


def test_misspelling_costs_more_under_conventions_than_under_organisation():
    best = CLASS.texts[int(np.argmax(CLASS_SCORES))]
    misspelt = " ".join(word[1] + word[0] + word[2:] if len(word) == 6 else word for word in best.split(" "))
    scorer = prepare("desk", replace(CLASS, texts=(*CLASS.texts, best, misspelt)))
    fits = (scorer.fit(replace(grade_set(), sources=(), criterion=name)) for name in ("Conventions", "Organization"))
    conventions, organisation = (fit.predicted[-2] - fit.predicted[-1] for fit in fits)
    assert conventions > max(1.3 * organisation, 0.3)
