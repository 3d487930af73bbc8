import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.text.annotation import TITLES, repeats
from aes_desk.values.essays import Task
from tests.analysis.helpers import annotate


def slips(text, **context):
    marks = annotate(text, **context).marks
    return [(mark.label, text[mark.start : mark.end], mark.suggestion) for mark in marks if mark.kind == "language"]


@pytest.mark.parametrize(
    ("text", "label", "written", "suggestion"),
    [
        ("We did it becuase we could.", "spelling", "becuase", "because"),
        ("Furthermore, the goverment's plan failed.", "spelling", "goverment's", "government's"),
        ("Becasue it rained, we left.", "spelling", "Becasue", "Because"),
        ("We saw my nieghbor.", "spelling", "nieghbor", "neighbor"),
        ("We saw my nieghbour.", "spelling", "nieghbour", "neighbour"),
        ("She is in highschool now.", "spelling", "highschool", "high school"),
        ("The fish were dieing.", "spelling", "dieing", "dying"),
        ("We walk alot.", "spelling", "alot", "a lot"),
        ("They hurt them selves.", "spelling", "them selves", "themselves"),
        ("She teached us well.", "verb-form", "teached", "taught"),
        ("We wernt late.", "apostrophe", "wernt", "weren't"),
        ("Dont stop.", "apostrophe", "Dont", "Don't"),
        ("It’s late and we cant stay.", "apostrophe", "cant", "can’t"),
        ("We should of gone.", "homophone", "of", "have"),
        ("Their are two reasons.", "homophone", "Their", "There"),
        ("We left because its a school night.", "homophone", "its", "it's"),
        ("We know that they was late.", "agreement", "was", "were"),
        ("It was a easy test.", "article", "a", "an"),
        ("It was an useful test.", "article", "an", "a"),
        ("Then i left.", "capital", "i", "I"),
        ("We left. then it rained.", "capital", "then", "Then"),
        ("We speak english.", "capital", "english", "English"),
        ("We saw the the dog.", "extra-word", "the the", "the"),
        ("It rained. However we went.", "punctuation", "However", "However,"),
    ],
)
def test_a_slip_is_marked_with_what_should_stand_there(text, label, written, suggestion):
    assert slips(text) == [(label, written, suggestion)]


@pytest.mark.parametrize(
    "text",
    [
        "My favourite neighbour travelled to the centre to practise and realised the programme was grey.",
        "My favorite neighbor traveled to the center, and a prefect heard a hoot and a tirade at the cafe.",
        "Kaylie met Tyrese and Nguyen. Tyrese waved.",
        'He wrote, "i dont beleive in it" on the wall.',
        "She said “thier is a apple” and ‘i cant beleive it’ twice.",
        "It took an hour for a university to give a one-time honest answer and an A or a B.",
        "Bring fruit, e.g. apples, pears, etc. and so on... or not.",
        "See www.exmaple.org/freind or mail freind@exmaple.org for it.",
        "Mi abuela siempre decía que la vida tiene muchas sorpresas.",
        "My abuela made tamales for the quinceañera.",
        "The eco-friendly, pre-owned, driverless car was texting on its smartphone.",
        "However hard it is, we try. In addition to that, we had had enough.",
        "One of the students is here, and does it have to be so?",
        "We had pre-designated seats, and no ipods or chromebooks.",
        "She didn´t go, and he couldn`t either.",
    ],
)
def test_sound_writing_names_and_quotations_are_left_alone(text):
    assert slips(text) == []


def test_words_from_the_task_the_reading_and_the_name_are_no_errors():
    text = "The glorbs like splendik days, says jonh."
    assert {written for _, written, _ in slips(text)} == {"glorbs", "splendik", "jonh"}
    assert slips(text, task=Task("Describe the Glorbs.", "It was splendik."), name="Jonh Li") == []


def test_repeats_of_one_pair_are_grouped():
    text = "Its a dog. We know its a dog, and it has it's own bed. We like it alot."
    assert list(map(str, repeats(text, annotate(text).marks))) == ["its/it's, 3 times", "spelling"]


WORDS = "i a an the teh its dont However é 🙂 ﬁ _ 7 @CAPS1 İ"


@given(st.lists(st.sampled_from([*WORDS.split(), *'.,"-\n\u00ad'])), st.data())
def test_any_text_gives_marks_that_lie_in_it_and_do_not_overlap(pieces, data):
    text = "".join(piece + data.draw(st.sampled_from(["", " ", " "])) for piece in pieces)
    end = 0
    for mark in annotate(text).marks:
        assert end <= mark.start < mark.end <= len(text)
        assert mark.label in TITLES
        assert mark.suggestion != text[mark.start : mark.end]
        end = mark.end


@pytest.mark.parametrize(
    ("text", "written", "suggestion"),
    [
        ("I went to the store yesterday I bought some milk.", "yesterday I", "yesterday. I"),
        ("The test was very hard, I did not finish it.", "hard, I", "hard. I"),
        ("We should clean the school it is our duty.", "school it", "school. It"),
    ],
)
def test_a_run_on_is_parted(text, written, suggestion):
    assert slips(text) == [("run-on", written, suggestion)]


@pytest.mark.parametrize(
    "text",
    [
        "When the test was very hard, I did not finish it.",
        "The test was very hard, but I did finish it.",
        "The test was very hard; I did not finish it.",
        "Students should get the help they are asking for.",
        "I like the town the way it is in the summer.",
        "We have all told them they are very wrong.",
        "In the middle of the night, I woke up.",
        "It was a long day, I think, for us all.",
    ],
)
def test_clauses_that_belong_together_are_no_run_on(text):
    assert slips(text) == []
