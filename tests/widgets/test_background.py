import asyncio
import subprocess
import sys
import threading

from torpedo_edu.language import get_language, using_language
from torpedo_edu.widgets.base.background import Background, blocking, event_loop, relayed
from torpedo_edu.widgets.base.screen import Screen


def finish(background):
    while background.jobs:
        event_loop().run_until_complete(asyncio.wait(background.jobs.values()))


def test_a_second_click_starts_no_second_job():
    background, done = Background(), []

    async def job():
        done.append(await blocking(sum, [1, 2]))

    assert [background.start("add", job), background.start("add", job)] == [True, False]
    finish(background)
    assert done == [3] and background.start("add", job)
    finish(background)


def test_a_job_speaks_its_screens_language_and_its_error_shows_there():
    with using_language("hu"):
        screen = Screen()
    background = Background(screen.guarded)

    async def job():
        raise ValueError(await blocking(get_language))

    background.start("fail", job)
    finish(background)
    assert "ValueError: hu" in screen.status.text


def test_jobs_run_where_no_thread_can_start(monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    background, heard = Background(), []

    async def job():
        await blocking(relayed(heard.append), "news")

    background.start("tell", job)
    finish(background)
    assert heard == ["news"]


def test_a_call_that_never_returns_does_not_hold_up_the_exit():
    program = (
        "import threading\n"
        "from torpedo_edu.widgets.base.background import blocking\n"
        "blocking(threading.Event().wait)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")
