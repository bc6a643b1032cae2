import subprocess
import sys

import pytest

from scripts import messages
from torpedo_edu import Cell, NotationError, set_language
from torpedo_edu.language import COMPLETE, get_language, languages, using_language, words


@pytest.mark.parametrize("lang", [lang for lang in COMPLETE if lang != "en"])
def test_every_message_is_translated_once_with_the_same_placeholders(lang):
    assert list(messages.problems(lang)) == []


def test_spanish_uses_its_plural_for_two_as_for_a_million():
    # Spanish catalogues have three forms: for 1, for millions, and for every other number.
    catalogues = messages.catalogues("es").values()
    counted = [each.string for catalogue in catalogues for each in catalogue if each.pluralizable]
    assert counted
    assert [forms for forms in counted if forms[1] != forms[-1]] == []


def test_a_missing_message_and_a_changed_placeholder_are_found(tmp_path):
    (tmp_path / "code.py").write_text('_("At {cell}")\nf"{_(\'Fire\')}!"\n', encoding="utf-8")
    (tmp_path / "language" / "hu").mkdir(parents=True)
    (tmp_path / "language" / "hu" / "a.po").write_bytes(
        b'msgid "At {cell}"\nmsgstr "Itt: {hely}"\n'
    )
    changed, missing = messages.problems("hu", tmp_path)
    assert "other placeholders" in changed
    assert "code.py:2: missing in hu: 'Fire'" in missing


def test_an_error_speaks_the_language_and_keeps_its_code():
    seen = set()
    for lang in COMPLETE:
        set_language(lang)
        with pytest.raises(NotationError) as refusal:
            Cell.parse("77")
        assert refusal.value.code == "no_letter"
        seen.add(str(refusal.value))
    assert len(seen) == len(COMPLETE)


@pytest.mark.parametrize("typed", ["HU", " hu ", "hu_HU.UTF-8", "Magyar", "Hungarian_Hungary"])
def test_a_language_is_known_by_its_usual_names(typed):
    with using_language(typed):
        assert get_language() == "hu"
    assert get_language() == "en"


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(NotationError, match=", ".join(languages())):
        set_language("xx")


@pytest.mark.parametrize("table", ["dice_letters", "heading_letters"])
@pytest.mark.parametrize("lang", languages())
def test_no_letter_changes_its_english_meaning_or_has_two_in_the_complete_languages(lang, table):
    spoken = COMPLETE if lang in COMPLETE else ("en", lang)
    meanings = {pair for each in spoken for pair in words(each)[table].items()}
    assert len({letter for _meaning, letter in meanings}) == len(meanings)


def test_the_games_load_without_jupyter_or_matplotlib():
    code = "import sys, torpedo_edu.submarines, torpedo_edu.spaceship; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"IPython", "ipywidgets", "matplotlib", "tornado"} & set(loaded)
