import pytest

from aes_desk.desk.desk import Desk
from tests.desk.helpers import MainThread, batch, essays


@pytest.fixture
def empty(tmp_path):
    """Whatever a test does, the file must end up holding exactly what the desk shows."""
    with Desk.create(tmp_path / "Year 9") as desk:
        yield desk
    with Desk.open(desk.path) as again:
        assert again.state == desk.state
        assert list(again.state.grades) == list(desk.state.grades)
        assert list(again.state.essays) == list(desk.state.essays)


@pytest.fixture
def desk(empty):
    empty.essays.add(batch(essays(8)))
    return empty


@pytest.fixture
def keys(desk):
    return list(desk.essays.all())


@pytest.fixture
def main_thread():
    return MainThread()
