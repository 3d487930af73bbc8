from hypothesis import given
from hypothesis import strategies as st

from aes_desk.values.marks import Mark, MarkKind, in_reading_order, with_decisions

MARKS = st.lists(
    st.builds(
        lambda kind, start, length: Mark(kind, "", start, start + length),
        st.sampled_from([MarkKind.LANGUAGE, MarkKind.ARGUMENT]),
        st.integers(0, 20),
        st.integers(0, 20),
    )
)


@given(MARKS, MARKS)
def test_decisions_settle_the_marks_that_comparing_every_pair_would(found, kept):
    still_open = [mark for mark in found if not any(each.stands_for(mark) for each in kept)]
    assert with_decisions(found, kept) == in_reading_order([*kept, *still_open])
