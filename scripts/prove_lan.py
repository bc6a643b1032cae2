"""`class --lan` for real: the teacher and the pupils in network namespaces of their own, on Linux.

    python scripts/prove_lan.py [CLONE]

Two namespaces are joined by one virtual cable, and reach nothing else. The site's pieces must have
been fetched before. CLONE is an earlier release, whose client then joins as well.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from playwright.sync_api import expect

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.browser.lab import Chromium
from tests.browser.notebook_page import NotebookPage
from tests.browser.pupils import sign_in
from tests.browser.test_steps import answer
from torpedo_edu.classroom import ServerAway, join
from torpedo_edu.course import find_lesson

INSIDE = "TORPEDO_EDU_OWN_NETWORK"
PUPILS, MONDAY, TUESDAY = "10.77.0.2", "10.77.0.20", "10.77.0.31"
EARLIER_CLIENT = """
import sys
from torpedo_edu.classroom import join
from torpedo_edu.course.progress import Progress, TaskRecord
from torpedo_edu.submarines import Fleet
pupil = join(sys.argv[1], sys.argv[2], "Iván", sys.argv[3])
pupil.send_progress(Progress("Iván", {"a/b": TaskRecord("F", attempts=1)}))
match = pupil.join_match(pupil.lobby()[0].id)
match.place(Fleet.random(1))
print(sys.modules["torpedo_edu"].__file__, "plays", match.state().opponent)
"""


def ip(words, where=()):
    subprocess.run([*where, "ip", *words.split()], check=True)


@contextmanager
def running(*command):
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.terminate()


def teachers_computer(stack):
    """What goes before a command to run it there."""
    holder = stack.enter_context(running("unshare", "--net", "sh", "-c", "echo; exec sleep 3600"))
    holder.stdout.readline()
    there = ("nsenter", f"--target={holder.pid}", "--net")
    ip(f"link add name pupils type veth peer name teacher netns {holder.pid}")
    for name, address, where in (("pupils", PUPILS, ()), ("teacher", MONDAY, there)):
        ip(f"address add {address}/24 dev {name}", where)
        ip(f"link set {name} up", where)
        ip("link set lo up", where)
    time.sleep(1)  # until both ends report a carrier
    return there


@contextmanager
def class_server(there, data, *options):
    command = [sys.executable, "-m", "torpedo_edu", "class", "--json", f"--data={data}", *options]
    with running(*there, *command) as server:
        said = json.loads(server.stdout.readline())
        yield said["url"], said["code"]


def device(browser, url):
    page = NotebookPage(browser.new_context(reduced_motion="reduce").new_page())
    page.set_default_timeout(600_000)
    page.goto(url)
    return page


def prove(browser, there, folder, clone):
    data, lesson = folder / "class", find_lesson("02-sequence")
    with class_server(there, data) as (url, code):
        try:
            join(url.replace("127.0.0.1", MONDAY), code, "Stranger", folder)
        except ServerAway:
            print("Without --lan, no other computer gets in.")
        else:
            raise AssertionError("another computer joined without --lan")

    with class_server(there, data, "--lan") as (url, code):
        assert url == f"http://{MONDAY}:8765", url
        tablet = device(browser, url)
        sign_in(tablet, "Zoé", code)
        secret = tablet.locator(".kit-secret").text_content()
        assert not tablet.evaluate("isSecureContext")
        print("The server built the site with no internet, and a browser joined at", url)
        join(url, code, "Ede", folder).open_match()
        if clone:
            command = [sys.executable, "-c", EARLIER_CLIENT, url, code, folder / "earlier"]
            subprocess.run(command, cwd=clone, check=True)
        tablet.enter(lesson.id)
        answer(tablet, lesson.steps[0])
        ip("link set teacher down", there)
        answer(tablet, lesson.steps[1])
        ip("link set teacher up", there)
        tablet.wait_for_timeout(45_000)
        tablet.close()

    ip("address flush dev teacher", there)
    ip(f"address add {TUESDAY}/24 dev teacher", there)
    with class_server(there, data, "--lan") as (url, code):
        assert TUESDAY in url, url
        laptop = device(browser, url)
        sign_in(laptop, "zoe", secret)
        laptop.enter(lesson.id)
        expect(laptop.locator(".kit-step.kit-solved")).to_have_count(2)
        print("At", url, "her card found both tasks, one of them done with the cable out.")
        assert join(url, code, "Ede", folder).snapshot().matches
        print("An installed pupil found his seat and his game there.")


def main():
    if INSIDE not in os.environ:
        command = ["unshare", "--map-root-user", "--net", sys.executable, *sys.argv]
        return subprocess.run(command, env=os.environ | {INSIDE: "1"}).returncode
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        there = teachers_computer(stack)
        prove(stack.enter_context(Chromium()), there, folder, next(iter(sys.argv[1:]), None))
    return 0


if __name__ == "__main__":
    sys.exit(main())
