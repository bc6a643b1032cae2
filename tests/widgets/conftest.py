import pytest

from torpedo_edu.course.desk import the_desk
from torpedo_edu.folders import FOLDER_VARIABLE


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """A desk with nobody at it, in a work folder of the test's own."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    the_desk.cache_clear()
    yield the_desk()
    the_desk.cache_clear()
