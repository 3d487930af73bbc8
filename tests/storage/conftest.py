import pytest

from aes_desk.assignment.assignment import Assignment
from tests.assignment.helpers import batch, essays


@pytest.fixture
def path(tmp_path):
    """A closed project of 60 essays, one of them graded."""
    with Assignment.create(tmp_path / "Year 9") as assignment:
        assignment.essays.add(batch(essays(60), {"s0": 4}))
    return assignment.path
