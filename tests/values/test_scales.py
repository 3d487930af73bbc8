import pytest
from hypothesis import given
from hypothesis import strategies as st

from aes_desk.support.errors import InputError
from aes_desk.values.scales import Scale


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("1-4", (1, 2, 3, 4)),
        (" 1 – 3 ", (1, 2, 3)),
        ("0 to 2", (0, 1, 2)),
        ("1-2/0.5", (1, 1.5, 2)),
        ("1-2/0,5", (1, 1.5, 2)),
        ("0-0.3/.1", (0, 0.1, 0.2, 0.3)),
        ("-1-1", (-1, 0, 1)),
        ("1,2,3", (1, 2, 3)),
        ("F, C ,A", (0, 1, 2)),
    ],
)
def test_scales_as_people_write_them(text, levels):
    scale = Scale.parse(text)
    assert scale.levels == levels
    assert Scale.parse(str(scale)) == scale


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6", "not a scale"),
        ("6-1", "must rise"),
        ("1-6/0", "must rise"),
        ("1-6/2", "do not lead"),
        ("0-5000", "at most"),
        ("A,a", "twice"),
        ("A,,B", "not a scale"),
        ("1,2,5", "evenly"),
    ],
)
def test_a_bad_scale_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Scale.parse(text)


def test_typed_grades():
    assert Scale(1, 5, 0.5).read(" 3,5 ") == 3.5
    assert Scale.parse("F,D,C,B,A").read("b") == 3
    for typed in ("3.25", "6", "nan", ""):
        with pytest.raises(InputError, match="not on the scale"):
            Scale(1, 5, 0.5).read(typed)


@given(st.text(max_size=12) | st.from_regex(r"-?\d{1,3}[-,]\d{1,3}(/\d?\.?\d)?", fullmatch=True), st.floats(-1e4, 1e4))
def test_any_text_is_a_working_scale_or_our_own_error(text, value):
    try:
        scale = Scale.parse(text)
    except InputError:
        return
    level = scale.snap(value)
    assert level in scale.levels
    assert scale.read(scale.format(level)) == level
