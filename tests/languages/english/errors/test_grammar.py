import pytest

from aes_desk.languages.english.errors import inflection
from aes_desk.languages.english.errors.edits import EDITS, OUTPUTS
from aes_desk.languages.english.errors.grammar import FRAGMENT, thresholds
from aes_desk.languages.english.errors.network import grammar_head
from aes_desk.values.essays import Task
from tests.analysis.helpers import annotate

BEFORE = "Our town is planning to change the school day. "


def slips(text):
    return [mark for mark in annotate(text).marks if mark.kind == "language"]


@pytest.mark.parametrize(
    ("written", "label", "mended"),
    [
        ("My brother always want to sleep longer.", "agreement", "My brother always wants to sleep longer."),
        ("We could not stay for the hole day.", "homophone", "We could not stay for the whole day."),
        ("There are many reason to wait.", "plural", "There are many reasons to wait."),
        ("You must always have good attitude.", "article", "You must always have a good attitude."),
        ("The plan should be change soon.", "verb-form", "The plan should be changed soon."),
        ("We must to find a better way.", "extra-word", "We must find a better way."),
    ],
)
def test_the_suggestion_mends_the_sentence(models, written, label, mended):
    text = BEFORE + written
    (mark,) = slips(text)
    assert (mark.label, text[: mark.start] + mark.suggestion + text[mark.end :]) == (label, BEFORE + mended)
    assert slips(BEFORE + mended) == []


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("The nobles held the government posts. They we're also in charge of the peasants.", "were"),
        ("The place we're they lived was big.", "where"),
    ],
)
def test_of_three_words_that_sound_alike_the_one_that_fits_is_suggested(models, text, meant):
    assert [mark.suggestion for mark in slips(text)] == [meant]


def test_a_slip_for_a_word_of_the_passage_is_not_mended_into_another():
    marks = annotate("They served the pharaoh or novles.", Task(passage="The nobles served the pharaoh.")).marks
    assert [(mark.label, mark.suggestion) for mark in marks] == [("spelling", "")]


def test_an_answer_may_open_by_finishing_its_question(models):
    assert not slips("Because students need more sleep.")


def test_a_fragment_is_marked_whole(models):
    fragment = "Because students need more sleep."
    (mark,) = slips(BEFORE + fragment)
    assert (mark.label, mark.start, mark.end) == ("fragment", len(BEFORE), len(BEFORE + fragment))
    assert slips(BEFORE + "Because students need more sleep, we will start at nine.") == []


@pytest.mark.parametrize("text", ["", " \n", "?!", "🙂", "A"])
def test_next_to_nothing_gets_no_marks(models, text):
    assert annotate(text).marks == ()


def test_the_weights_fit_the_list_of_edits():
    assert len(grammar_head()["out.bias"]) == len(OUTPUTS) + 1
    assert set(thresholds()) == {FRAGMENT, *(edit.name for edit in EDITS)}


def test_other_forms_of_a_word():
    assert inflection.verb("stopped") == ("stop", "stopping", "stopped", "stopped")
    assert inflection.verb("wrote") == ("write", "writing", "wrote", "written")
    assert list(map(inflection.other_person, ["go", "tries", "has", "went"])) == ["goes", "try", "have", ""]
    assert list(map(inflection.other_number, ["city", "boxes", "child"])) == ["cities", "box", "children"]
