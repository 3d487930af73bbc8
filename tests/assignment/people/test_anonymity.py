import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.assignment.people.students import masked


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Student One\nYear 9\n\nBikes are good.", "••••••• •••\nYear 9\n\nBikes are good."),
        ("Bikes, by ONE, Student\n\nBikes are good.", "Bikes, by •••, •••••••\n\nBikes are good."),
        ("Bikes are good.\n\nStudent One.", "Bikes are good.\n\n••••••• •••."),
        ("Name: Stu\n\nBikes are good.", "Name: •••\n\nBikes are good."),
        ("One student rides a bike.", "One student rides a bike."),
    ],
)
def test_a_heading_or_signature_is_covered_and_a_sentence_is_not(text, shown):
    assert masked(text, "Student One") == shown


def test_a_name_that_canvas_ran_together_is_found():
    assert masked("Student One, Year 9", "onestudent") == "••••••• •••, Year 9"


@given(st.text("aßİ😀 \n:."), st.text("aßİ "))
def test_every_character_keeps_its_place(text, name):
    essay = f"{name}\nName: {text}\n{text}"
    assert all(shown in (written, "•") for written, shown in zip(essay, masked(essay, name), strict=True))
