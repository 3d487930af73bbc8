import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.analysis.class_analysis import ClassAnalysis
from aes_desk.languages.english.language import ENGLISH
from aes_desk.text.analysed import sentences
from aes_desk.text.tokens import fold
from aes_desk.values.essays import Prompt


def test_folding_removes_what_formats_disagree_on():
    assert fold("“It’s\u00a0ﬁne” —\r\n  re\u00adally") == '"It\'s fine" - really'


def test_sentences_end_however_the_spaces_fall():
    assert sentences('I ran.Then I fell .it hurt! "Stop." No') == [
        "I ran.",
        "Then I fell .",
        "it hurt!",
        '"Stop."',
        "No",
    ]


@pytest.mark.parametrize(
    ("word", "misspelt"),
    [
        ("because", False),
        ("becuase", True),
        ("teacher's", False),
        ("@caps1", False),
        ("3rd", False),
        ("driverless", False),
        ("cyberbullying", False),
    ],
)
def test_spelling(word, misspelt):
    assert ENGLISH.is_misspelt(word) is misspelt


@given(st.integers(2, 40), st.integers(2, 4), st.sampled_from(["", '"']))
def test_any_text_pasted_again_counts_once(length, copies, quote):
    text = quote + " ".join(f"word{number}" for number in range(length)) + "."
    assert ClassAnalysis.of(Prompt((" ".join([text] * copies),))).texts == (text,)


@pytest.mark.parametrize("heading", ["Student One", "One, Student - English 9", "Name: S. One", "Date: 2 March"])
def test_a_heading_is_removed(heading):
    prompt = Prompt((f"{heading}\n\nOne student is late.",), names=("Student One",))
    assert ClassAnalysis.of(prompt).texts == ("One student is late.",)


def test_a_name_that_canvas_ran_together_is_removed():
    assert ClassAnalysis.of(Prompt(("Student One\n\nIt is late.",), names=("onestudent",))).texts == ("It is late.",)


def test_a_template_is_removed_but_identical_essays_are_not_one():
    assert ClassAnalysis.of(Prompt(tuple(f"Answer below.\n\n{own}" for own in ("Yes.", "No.", "")))).texts == (
        "Yes.",
        "No.",
        "",
    )
    assert ClassAnalysis.of(Prompt(("The same.",) * 5)).texts == ("The same.",) * 5
