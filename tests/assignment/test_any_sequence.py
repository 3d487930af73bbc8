import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from aes_desk.assignment.assignment import Assignment
from aes_desk.storage.database import read_state
from aes_desk.support.errors import DeskError
from aes_desk.values.essays import Essay, Task
from aes_desk.values.results import Flag, FlagKind
from aes_desk.values.rubric import Criterion
from aes_desk.values.scales import Scale
from tests.assignment.helpers import SIX, batch, essays, set_scale, snapshot

ACTIONS = [
    lambda assignment, key, n, text: assignment.grading.grade(key, n, n % len(assignment.rubric.criteria)),
    lambda assignment, key, n, text: assignment.grading.clear(key),
    lambda assignment, key, n, text: assignment.grading.skip(key),
    lambda assignment, key, n, text: assignment.feedback.set_comment(key, text),
    lambda assignment, key, n, text: assignment.feedback.highlight(key, 0, n, text),
    lambda assignment, key, n, text: assignment.essays.add(batch([Essay(f"s{n}", "", text)], {f"s{n}": 2})),
    lambda assignment, key, n, text: assignment.sources.add(batch(essays(n), {"s0": 1})),
    lambda assignment, key, n, text: assignment.essays.delete([key]),
    lambda assignment, key, n, text: set_scale(assignment, Scale(1, n + 1), convert=n % 2),
    lambda assignment, key, n, text: assignment.rubric.edit(
        [(None, Criterion(text, SIX)), (0, assignment.rubric.criteria[0])][: n % 3]
    ),
    lambda assignment, key, n, text: assignment.scores.keep(
        snapshot(
            assignment, dict.fromkeys(assignment.essays.all(), 1 + n % 2), {key: (Flag(FlagKind.UNUSUAL, text, key),)}
        )
    ),
    lambda assignment, key, n, text: assignment.scores.accept(key),
    lambda assignment, key, n, text: assignment.spot_check.start(20),
    lambda assignment, key, n, text: assignment.change_setup(task=Task(text)),
    lambda assignment, key, n, text: assignment.undo(),
    lambda assignment, key, n, text: assignment.redo(),
]
STEPS = st.tuples(st.sampled_from(ACTIONS), st.integers(1, 7), st.text(max_size=5))


@settings(max_examples=10)
@given(st.lists(STEPS, min_size=20, max_size=30))
def test_the_file_follows_any_sequence_of_actions_and_undo_leads_back_to_the_start(steps):
    with tempfile.TemporaryDirectory() as folder, Assignment.create(Path(folder, "Class")) as assignment:
        start = assignment.state
        assignment.essays.add(batch(essays(4)))
        for action, number, text in steps:
            if keys := list(assignment.essays.all()):
                with suppress(DeskError):
                    action(assignment, keys[number % len(keys)], number, text)
            else:
                assignment.essays.add(batch(essays(4)))
            assert read_state(assignment.path) == assignment.state
            sheet = assignment.scores.sheet()
            for row in sheet.rows:
                assert all(not m or c.scale.holds(m.score) for m, c in zip(row.marks, sheet.criteria, strict=True))
        while assignment.undo_label:
            assignment.undo()
        assert replace(read_state(assignment.path), last_key=0) == start
