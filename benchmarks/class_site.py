"""What the class server sends to a browser, and how shots fare while a class first arrives.

    python benchmarks/class_site.py

Chromium makes a first and a later visit, each as far as a live board, through a relay that counts
the bytes. Then 30 pupils fetch the same files at once, six at a time as browsers do, while 30
others duel and send their work. All is on loopback, so this measures the server, and not a Wi-Fi.
"""

import asyncio
import re
import sys
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from benchmarks.classroom_load import CELLS, battle, server, watch
from tests.browser.lab import SCHOOL, installed_browsers
from tests.browser.notebook_page import NotebookPage
from tests.browser.pupils import sign_in
from tests.browser.site import built_site
from torpedo_edu.classroom import join
from torpedo_edu.course.progress import Progress, TaskRecord

PUPILS, LOOPBACK = 30, "127.0.0.1"
FIRST_MB, LATER_MB, P95_MS = 18, 0.5, 250


class Relay:
    """Counts all that the server sends, headers and the workers' requests included."""

    def __init__(self, port):
        self.sent, self.paths, self._target = 0, [], port
        loop = asyncio.new_event_loop()
        listening = loop.run_until_complete(asyncio.start_server(self._relay, LOOPBACK, 0))
        self.url = f"http://school.test:{listening.sockets[0].getsockname()[1]}/"
        threading.Thread(target=loop.run_forever, daemon=True).start()

    async def _relay(self, asked, answer):
        replies, onward = await asyncio.open_connection(LOOPBACK, self._target)
        await asyncio.gather(self._pipe(asked, onward, False), self._pipe(replies, answer, True))

    async def _pipe(self, source, sink, counted):
        with suppress(OSError):
            while chunk := await source.read(2**16):
                self.sent += len(chunk) * counted
                self.paths += [] if counted else re.findall(rb"^GET (\S+)", chunk)
                sink.write(chunk)
                await sink.drain()
        sink.close()


def visits(port, code):
    """The megabytes of both, and the files of the first. The browser is closed in between."""
    relay, megabytes = Relay(port), []
    path = next(each for each in installed_browsers() if each and Path(each).is_file())
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        for _visit in range(2):
            launch = playwright.chromium.launch_persistent_context
            with launch(profile, executable_path=path, args=SCHOOL) as browser:
                page = NotebookPage(browser.new_page())
                page.set_default_timeout(600_000)
                page.goto(relay.url)
                sign_in(page, "Zoé", code)
                if not megabytes:
                    code = page.locator(".kit-secret").text_content()
                page.enter("02-sequence")
                page.locator(".kit-shown canvas[role]").first.wait_for()
                if not megabytes:  # NumPy comes behind, within a minute
                    while not any(b"numpy" in path for path in relay.paths):
                        page.wait_for_timeout(1000)
                    page.wait_for_timeout(3000)
                    paths = list(relay.paths)
            megabytes.append(relay.sent / 1e6 - sum(megabytes))
    return *megabytes, paths


def crowd(port, paths):
    """In a process of its own, so that it takes no time from the clock of the shots."""

    async def connection(waiting):
        reader, writer = await asyncio.open_connection(LOOPBACK, port)
        for path in waiting:
            writer.write(b"GET %s HTTP/1.1\r\nHost: a\r\nAccept-Encoding: gzip\r\n\r\n" % path)
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        writer.close()

    async def everybody():
        queues = [iter(paths) for _pupil in range(PUPILS)]
        await asyncio.gather(*(connection(queue) for queue in queues for _one in range(6)))

    began = time.perf_counter()
    asyncio.run(everybody())
    return time.perf_counter() - began


def duel(pair, sides, work, arriving, times):
    """A shot a second. After each, its pupil sends a change to a whole course's record."""
    for number in range(100):
        if arriving.done():
            return
        began = time.perf_counter()
        sides[number % 2].fire(CELLS[number // 2])
        times.append(1000 * (time.perf_counter() - began))
        news = replace(work, tasks={"a/0": TaskRecord("F", order=number + 2)})
        pair[number % 2].send_progress(news)
        time.sleep(1)


def shots_during_arrival(where, port, paths, folder):
    done, times = threading.Event(), []
    work = Progress("", {f"a/{n}": TaskRecord("forward()\n" * 20) for n in range(150)}, ("key",))
    pupils = [join(where["url"], where["code"], f"P{n}", folder / str(n)) for n in range(PUPILS)]
    pairs = list(zip(pupils[::2], pupils[1::2], strict=True))
    battles = [battle(*pair) for pair in pairs]
    for pupil in pupils:
        pupil.send_progress(work)
        threading.Thread(target=watch, args=(pupil, done), daemon=True).start()
    with ProcessPoolExecutor(1, get_context("spawn")) as other, ThreadPoolExecutor(PUPILS) as pool:
        other.submit(crowd, port, []).result()
        arriving, games = other.submit(crowd, port, paths), []
        for pair, sides in zip(pairs, battles, strict=True):
            games.append(pool.submit(duel, pair, sides, work, arriving, times))
            time.sleep(1 / len(pairs))
        for game in games:
            game.result()
    done.set()
    return times, arriving.result()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with server(folder / "data", "--port=0", f"--site={built_site()}") as where:
            port = int(where["url"].rpartition(":")[2])
            first, later, paths = visits(port, where["code"])
            print(f"First visit: {first:.1f} MB in {len(paths)} files (goal {FIRST_MB})")
            print(f"A later visit: {later:.3f} MB (goal {LATER_MB})", flush=True)
            times, seconds = shots_during_arrival(where, port, paths, folder)
    p95 = quantiles(times, n=20)[-1]
    print(
        f"{PUPILS} first visits at once took {seconds:.1f} s. Meanwhile {len(times)} shots: "
        f"median {median(times):.0f} ms, p95 {p95:.0f} ms (goal {P95_MS})"
    )
    return 0 if first <= FIRST_MB and later <= LATER_MB and p95 < P95_MS else 1


if __name__ == "__main__":
    sys.exit(main())
