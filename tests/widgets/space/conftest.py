import pytest

from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.widgets.base.screen import set_animation


@pytest.fixture(autouse=True)
def still_screens_in_their_own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    set_animation(False)
    yield
    set_animation(True)
