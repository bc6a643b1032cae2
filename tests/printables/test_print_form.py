import re
from urllib.parse import unquote

import pytest

from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.printables.screens.print_form import PrintForm


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    (notebooks := tmp_path / "teacher" / "en").mkdir(parents=True)
    monkeypatch.chdir(notebooks)
    form = PrintForm()
    form.lesson.value = "01-coordinates"
    yield form
    form.close()


def test_the_form_links_to_every_file_that_it_wrote(form, tmp_path):
    form.lang.value, form.names.value = "es", "Iván Núñez\n\n"
    form.make.click()
    links = re.findall('href="([^"]+)"', form.files.outputs[0]["data"]["text/html"])
    linked = {(tmp_path / "teacher" / "en" / unquote(each)).resolve() for each in links}
    assert linked == {path.resolve() for path in (tmp_path / "pdf" / "es").rglob("*.pdf")}
    assert {"00-que-imprimir.pdf", "diploma.pdf"} < {path.name for path in linked}


def test_a_bad_number_is_explained_and_nothing_is_written(form, tmp_path):
    form.students.value = 0
    form.make.click()
    assert "number of pupils" in form.status.text and not (tmp_path / "pdf").exists()


def test_the_button_works_again_after_a_failed_write(form, tmp_path):
    (tmp_path / "pdf").write_bytes(b"")
    form.make.click()
    assert "Nothing can be written" in form.status.text and not form.make.disabled
