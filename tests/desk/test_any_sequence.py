import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from aes_desk.desk.desk import Desk
from aes_desk.errors import DeskError
from aes_desk.essays import Essay
from aes_desk.project.database import read_state
from aes_desk.project.state import Role
from aes_desk.results import Flag, FlagKind
from aes_desk.rubric import Criterion
from aes_desk.scales import Scale
from tests.desk.helpers import SIX, batch, essays, snapshot

ACTIONS = [
    lambda desk, key, n, text: desk.grading.grade(key, n, n % len(desk.rubric.criteria)),
    lambda desk, key, n, text: desk.grading.clear(key),
    lambda desk, key, n, text: desk.grading.skip(key),
    lambda desk, key, n, text: desk.feedback.set_comment(key, text),
    lambda desk, key, n, text: desk.feedback.highlight(key, 0, n, text),
    lambda desk, key, n, text: desk.essays.add(batch([Essay(f"s{n}", "", text)], {f"s{n}": 2})),
    lambda desk, key, n, text: desk.essays.add(batch(essays(n), {"s0": 1}), Role.SOURCE),
    lambda desk, key, n, text: desk.essays.delete([key]),
    lambda desk, key, n, text: desk.rubric.set_scale(Scale(1, n + 1), convert=n % 2),
    lambda desk, key, n, text: desk.rubric.edit([(None, Criterion(text, SIX)), (0, desk.rubric.criteria[0])][: n % 3]),
    lambda desk, key, n, text: desk.scores.keep(
        snapshot(desk, dict.fromkeys(desk.essays.all(), 1 + n % 2), {key: (Flag(FlagKind.UNUSUAL, text, key),)})
    ),
    lambda desk, key, n, text: desk.scores.accept(key),
    lambda desk, key, n, text: desk.spot_check.start(20),
    lambda desk, key, n, text: desk.change_setup(task=text),
    lambda desk, key, n, text: desk.undo(),
    lambda desk, key, n, text: desk.redo(),
]
STEPS = st.tuples(st.sampled_from(ACTIONS), st.integers(1, 7), st.text(max_size=5))


@settings(max_examples=10)
@given(st.lists(STEPS, min_size=20, max_size=30))
def test_the_file_follows_any_sequence_of_actions_and_undo_leads_back_to_the_start(steps):
    with tempfile.TemporaryDirectory() as folder, Desk.create(Path(folder, "Class")) as desk:
        start = desk.state
        desk.essays.add(batch(essays(4)))
        for action, number, text in steps:
            if keys := list(desk.essays.all()):
                with suppress(DeskError):
                    action(desk, keys[number % len(keys)], number, text)
            else:
                desk.essays.add(batch(essays(4)))
            assert read_state(desk.path) == desk.state
            sheet = desk.scores.sheet()
            for row in sheet.rows:
                assert all(not m or c.scale.holds(m.score) for m, c in zip(row.marks, sheet.criteria, strict=True))
        while desk.undo_label:
            desk.undo()
        assert replace(read_state(desk.path), last_key=0) == start
