"""Where pupils' work goes when nobody says."""

from pathlib import Path

from torpedo_edu.cli import work_folder


def test_it_is_in_documents_unless_there_is_one_at_home_already(tmp_path, monkeypatch):
    home, redirected = tmp_path / "home", tmp_path / "server/Dokumentumok"
    redirected.mkdir(parents=True)
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr(work_folder, "user_documents_path", lambda: redirected)
    assert work_folder.default_work_folder() == redirected / "Torpedo"
    (home / "Torpedo").mkdir(parents=True)
    assert work_folder.default_work_folder() == home / "Torpedo"
