import pytest

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.analysis.grouping import answer_groups
from aes_desk.analysis.not_essays import not_essays
from aes_desk.scoring.class_model import ClassModel
from aes_desk.values.essays import Prompt
from aes_desk.values.results import FlagKind

QUESTION = "What happens to the second bulb, and which is heavier, iron or wood?"


@pytest.mark.parametrize(
    "answers",
    [
        ("It goes out.", "it goes out", "The second bulb goes out"),
        ("Because the circuit is broken", "The circuit was broken."),
        ("evaporation", "Evaporaton", "It is evaporation!"),
        ("It doesn't light", "It does not light."),
        ("", "I don’t know.", "idk", "?", "No idea, sorry"),
    ],
)
def test_answers_that_say_the_same_are_one_group(answers):
    assert answer_groups(answers, QUESTION) == [list(range(len(answers)))]


@pytest.mark.parametrize(
    "answers",
    [
        ("It goes out", "It does not go out", "It never goes out", "It stops going out"),
        ("It gets brighter", "It gets dimmer", "It gets less bright"),
        ("iron", "wood", "iron or wood", "Iron is heavier than wood", "Wood is heavier than iron"),
        ("3", "-3", "3.5", "35", "3,5", "1/3", "3/1", ".3", "3%", "3 cm", "3 m", "3!", "3²", "32", "3'"),
        ("x > 2", "x < 2", "x = 2", "x - 2", "2 - x", "2(x+1)", "2x+1"),
        ("Foxes eat rabbits", "Rabbits eat foxes", "Foxes are eaten by rabbits"),
        ("mitosis", "meiosis", "ethane", "ethene", "biotic", "abiotic", "hypertonic", "hypotonic"),
        ("TT", "Tt", "tt", "CO", "Co", "5 mW", "5 MW"),
        ("bulb A", "bulb B", "A", "B", "A and B", "B and C"),
        ("It is oxidised", "It is oxidising", "the producer", "to produce"),
        ("It is", "It was", "It does", "It does not"),
        ("", "0", "none", "Nothing", "Na", "no", "I don't know, maybe iron"),
    ],
)
def test_answers_that_may_differ_are_apart(answers):
    assert answer_groups(answers, QUESTION) == [[at] for at in range(len(answers))]


ANSWERS = ("0", "none", "Nothing", "Na", "It is attached to the battery", "I don't know", "")


def test_a_very_short_answer_may_be_a_real_one():
    assert list(not_essays(Prompt(ANSWERS, is_question=True))) == [5]
    assert list(not_essays(Prompt((*ANSWERS, "two", "three", "one", "It stays the same", "zero")))) == [5]


def test_right_answers_that_are_alike_are_neither_a_template_nor_flagged():
    right = "The circuit is broken, so no current can flow."
    texts = (right, right, right, *(f"{right}\n\nIt is {word}." for word in ("dark", "off", "out")), "Nothing")
    prompt = Prompt(texts, is_question=True)
    assert [essay.set_aside for essay in ClassAnalysis.of(prompt).essays] == [()] * 7
    model = ClassModel(prompt)
    assert model.flags([0, 3, 6]) == [()] * 7
    assert [[flag.kind for flag in own] for own in model.flags([0, 3, 4])] == [[]] * 6 + [[FlagKind.UNUSUAL]]


def test_a_zero_for_no_answer_makes_no_other_answer_unusual():
    model = ClassModel(Prompt(("I do not know", "Oxygen", "Carbon dioxide"), is_question=True))
    assert model.flags([0])[1:] == [(), ()]
