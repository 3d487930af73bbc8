import pytest

from aes_desk.desk.desk import Desk
from tests.desk.helpers import batch, essays


@pytest.fixture
def path(tmp_path):
    """A closed project of 60 essays, one of them graded."""
    with Desk.create(tmp_path / "Year 9") as desk:
        desk.essays.add(batch(essays(60), {"s0": 4}))
    return desk.path
