import shutil
from pathlib import Path

import pytest

from tests.library.school import School


@pytest.fixture
def school(tmp_path):
    return School(tmp_path / "English")


@pytest.fixture
def version_1(school):
    return Path(shutil.copy(Path(__file__).parents[1] / "project" / "version-1.aesdesk", school.folder))
