import pytest

from aes_desk.assignment.assignment import Assignment
from tests.assignment.helpers import MainThread, batch, essays


@pytest.fixture
def empty(tmp_path):
    """Whatever a test does, the file must end up holding exactly what the assignment shows."""
    with Assignment.create(tmp_path / "Year 9") as assignment:
        yield assignment
    with Assignment.open(assignment.path) as again:
        assert again.state == assignment.state
        assert list(again.state.grades) == list(assignment.state.grades)
        assert list(again.state.essays) == list(assignment.state.essays)


@pytest.fixture
def assignment(empty):
    empty.essays.add(batch(essays(8)))
    return empty


@pytest.fixture
def keys(assignment):
    return list(assignment.essays.all())


@pytest.fixture
def main_thread():
    return MainThread()
