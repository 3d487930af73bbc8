import numpy as np
import pytest

from aes_desk.languages.english.argument.marker import argument
from aes_desk.languages.english.argument.network import ArgumentChances
from aes_desk.models.weights import Weights
from aes_desk.text.analysed import analysed
from aes_desk.text.annotation import ELEMENTS
from aes_desk.values.marks import Mark, MarkKind
from tests.analysis.helpers import annotate

POSITION = "I believe that our school should start an hour later."
CLAIM = "First, students would learn more if they were rested."
EVIDENCE = "For example, my brother fell asleep in algebra three times last month."
COUNTERCLAIM = "Some people may argue that a later start would leave no time for sports."
CONCLUSION = "In conclusion, a later start would make us healthier and better at our work."
OTHER_SIDE = f"{COUNTERCLAIM} However, teams could simply practice under the lights. Many schools do this already.\n\n"
ESSAY = f"""Have you ever tried to take a test while half asleep? Many of us do it every week. {POSITION}

{CLAIM} {EVIDENCE} He missed the whole lesson on fractions and failed the quiz. When he slept more, his grades went up.

Second, a later start would be safer. In winter we wait for the bus in the dark. Drivers cannot see us, and last year a
car almost ran into the stop on my street. More daylight would prevent that.

{OTHER_SIDE}{CONCLUSION} I hope that you will think about making this change.""".replace("a\ncar", "a car")
STORY = """Last summer my grandfather took me fishing on the lake behind his house. We woke up before the sun and
carried the rods down to the dock. He showed me how to bait the hook, and then we sat there for hours. I was bored and
hungry, and I asked him when we could go home. He smiled and told me to watch the water. Suddenly my line jumped. I
pulled as hard as I could while he held the net. The fish was small, but I had never been so proud. We took a picture
and let it go. On the way back he bought me a milkshake, and we laughed about how I had nearly fallen in. It was the
best day of the summer."""


def labels(text, annotation):
    return {text[mark.start : mark.end]: mark.label for mark in annotation.marks if mark.kind is MarkKind.ARGUMENT}


def test_each_part_of_a_plain_argument_is_named(models):
    found = annotate(ESSAY)
    parts = {"position": POSITION, "claim": CLAIM, "evidence": EVIDENCE, "counterclaim": COUNTERCLAIM}
    assert {labels(ESSAY, found)[sentence]: sentence for sentence in parts.values()} == parts
    assert labels(ESSAY, found)[CONCLUSION] == "conclusion"
    assert str(found.outline).startswith("Lead · position · 2 claims · evidence · counterclaim")
    assert found.outline.lacks == ()


def test_an_absent_counterclaim_is_named(models):
    assert str(annotate(ESSAY.replace(OTHER_SIDE, "")).outline).endswith("conclusion · no counterclaim")


@pytest.mark.parametrize("text", [STORY.replace("\n", " "), f"{POSITION} {CLAIM} {EVIDENCE}", "palabra rara. " * 80])
def test_it_is_silent_on_a_story_a_short_answer_and_another_language(models, text):
    found = annotate(text)
    assert (labels(text, found), found.outline) == ({}, None)


def test_what_is_set_aside_is_no_part_of_the_argument(models):
    heading = "Ana Ruiz Period 3"
    text = f"{heading} {ESSAY}"
    found = annotate(text, set_aside=[Mark(MarkKind.SET_ASIDE, "heading", 0, len(heading))])
    assert labels(text, found) == labels(ESSAY, annotate(ESSAY))


def test_an_element_is_absent_only_below_its_threshold_and_if_no_sentence_has_it():
    text = analysed("One here. Two here.")
    sentences = np.eye(8)[[ELEMENTS.index("lead"), ELEMENTS.index("claim")]] * 0.9
    has = np.array([0.01, 0.01, 0.9, 0.3, 0.01, 0.01, 0.01])
    limits = Weights({"favour": np.ones(8), "absent": np.array([0.1, 0, 0.1, 0.1, 0.1, 0.1, 0])})
    outline = argument(text.text, text.sentences, ArgumentChances(sentences, has), limits).outline
    assert (outline.has, outline.lacks) == ({"lead": 1, "claim": 1}, ("counterclaim", "rebuttal"))
