import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.text.normalise import tidy

PARAGRAPHS = [
    "The river floods the lower field every spring, and every spring the town is surprised. A wall would cost less "
    "than three years of repairs. We should build it.",
    "Some say that a wall would spoil the view from the bridge, but nobody enjoys the view of a flooded kitchen.",
]
ESSAY = "\n\n".join(PARAGRAPHS)


@pytest.mark.parametrize("width", [40, 60, 72, 80, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_wrapped_lines_rejoin(width, line_end):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    assert tidy(wrapped.replace("\n", line_end)) == ESSAY


@pytest.mark.parametrize("indent", ["", "    ", "\t"])
def test_wrapped_paragraphs_need_no_blank_line(indent):
    assert tidy("\n".join(textwrap.fill(paragraph, 66, initial_indent=indent) for paragraph in PARAGRAPHS)) == ESSAY


def test_a_line_wrapped_at_a_hyphen_gains_no_space():
    text = "The river floods the lower field in twenty-four hours, every spring."
    assert tidy(textwrap.fill(text, 44)) == text


def test_one_line_end_parts_unwrapped_paragraphs():
    assert tidy("\n".join(PARAGRAPHS)) == ESSAY
    assert tidy("Floods\nA wall would cost less than the repairs do.\nBuild it.").count("\n\n") == 2


def test_ligatures_spaces_and_invisible_marks_go_but_quotes_stay():
    assert tidy("\ufeff The ﬁrst\u00a0 ﬂo\u00adod\tisn’t\u200b “cafe\u0301” \x00") == "The first flood isn’t “café”"


def test_emoji_and_right_to_left_text_are_untouched():
    text = "👩\u200d🔬 می\u200cخواهم a<b and c>d"
    assert tidy(text) == text


@given(st.text() | st.text("ab. \n\r\t•\u0301\u00ad\u2029\x1c", max_size=300))
def test_tidying_twice_changes_nothing(text):
    assert tidy(tidy(text)) == tidy(text)


@given(st.lists(st.text("ab. ", max_size=90)))
def test_no_word_is_lost_or_joined(lines):
    assert tidy("\n".join(lines)).split() == " ".join(lines).split()
