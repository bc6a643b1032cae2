"""The class server's pages, on a site of three files. tests/browser has the real one."""

import gzip
import time
from contextlib import closing
from http.client import HTTPConnection

import pytest
from pypdfium2 import PdfDocument

from tests.classroom.conftest import Server
from torpedo_edu.classroom.advice import firewall_rule
from torpedo_edu.classroom.server.served_site import ServedSite
from torpedo_edu.cli import main
from torpedo_edu.course import find_lesson
from torpedo_edu.folders import FOLDER_VARIABLE, KIT_FILES
from torpedo_edu.site.manifest import SiteFolder

SCRIPT = b"let a = 1;" * 30_000


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    site = SiteFolder(folder / "site")
    site.add("kit-1", {"a b.js": SCRIPT})
    site.finish("<h1>Home</h1>")
    (folder / "site" / "stray.txt").write_text("not the site's", encoding="utf-8")
    server = Server(folder).start("--port=0", f"--site={folder / 'site'}")
    yield server
    server.kill()


def get(server, path, **headers):
    with closing(HTTPConnection(server.url.removeprefix("http://"), timeout=30)) as connection:
        connection.request("GET", path, headers=headers)
        reply = connection.getresponse()
        return reply.status, reply.headers, reply.read()


def test_files_come_compressed_and_are_kept_while_the_page_is_asked_for_anew(served):
    _status, headers, content = get(served, "/kit-1/a%20b.js", **{"Accept-Encoding": "gzip"})
    assert gzip.decompress(content) == SCRIPT == get(served, "/kit-1/a%20b.js")[2]
    assert headers["Content-Type"] == "text/javascript" and "immutable" in headers["Cache-Control"]
    _status, headers, content = get(served, "/")
    assert (content, headers["Cache-Control"]) == (b"<h1>Home</h1>", "no-cache")


@pytest.mark.parametrize(
    "path",
    [
        "/stray.txt",
        "/kit-1/",
        "/../data/server.json",
        "/kit-1/..%2f..%2fdata%2fserver.json",
        "/%00",
    ],
)
def test_only_the_sites_own_files_are_served(served, path):
    assert get(served, path)[0] == 404


def test_no_page_of_a_pupils_holds_the_code_or_the_teachers_secret(served):
    pages = b"".join(get(served, path)[2] for path in ("/", "/class.json", "/?key=guess"))
    for secret in (served.code[:3] + " " + served.code[3:], served.teacher._connection.secret):
        assert secret.encode() not in pages
    assert b"<svg" in get(served, served.teacher.projector_url.removeprefix(served.url))[2]


def test_a_site_that_cannot_be_built_gets_a_plain_word_why(tmp_path):
    (tmp_path / "homework.txt").touch()
    told = []
    (site := ServedSite(tmp_path, told.append)).build(None)
    deadline = time.monotonic() + 120
    while not told:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert "Installed kits can" in told[0] and "Something else is already here" in told[0]
    assert not site.files and not site.building


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_the_firewall_rule_names_the_port(platform):
    assert "8123" in firewall_rule("8123", platform)


def test_a_class_list_gives_everybody_one_card_that_lasts(served, tmp_path, capsys):
    served.pupil("zoe"), served.pupil("Anna")
    long = "María del Carmen Fernández de la Torre y Castellanos"
    names = ["Name", "Szabó Zoé", "Kiss Anna", "Nagy Anna", "Tóth Ede", "Tóth Ede", long]
    (roster := tmp_path / "7b.csv").write_text("\r\n".join(names), encoding="utf-16")
    command = ["class", f"--data={served.data}", f"--roster={roster}", "--lang=en"]
    assert main([*command, f"--cards={tmp_path / 'cards.pdf'}"]) == 0
    assert "Kiss Anna, Nagy Anna" in capsys.readouterr().out
    cards = served.teacher.cards()
    short = "María del Carmen Fernández de la Torre y"
    assert [card.name for card in cards] == ["Anna", short, "Tóth Ede", "Tóth Ede 2", "zoe"]
    assert main([*command, f"--cards={tmp_path / 'cards.pdf'}"]) == 0
    assert served.teacher.cards() == cards
    printed = PdfDocument((tmp_path / "cards.pdf").read_bytes())[0].get_textpage().get_text_range()
    assert all(f"{card.secret[:3]} {card.secret[3:]}" in printed for card in cards)


def test_the_teachers_folder_gets_the_lessons_that_the_class_is_served(tmp_path, monkeypatch):
    work = tmp_path / "work"
    (work / KIT_FILES).mkdir(parents=True)
    assert main(["lesson", "new", str(tmp_path / "mine/101-own"), "--only=en"]) == 0
    server = Server(work).start("--port=0", f"--lessons={tmp_path / 'mine'}")
    try:
        deadline = time.monotonic() + 120
        while not list(work.glob("teacher/en/solutions/101-*.ipynb")):
            assert time.monotonic() < deadline
            time.sleep(0.05)
    finally:
        server.kill()
    monkeypatch.setenv(FOLDER_VARIABLE, str(work))
    assert find_lesson("101-own").steps
