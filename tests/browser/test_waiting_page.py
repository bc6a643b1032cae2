"""The page of a pupil who comes while the class server is still building the site."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from playwright.sync_api import expect
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from torpedo_edu.classroom.protocol import invitation
from torpedo_edu.classroom.server.pages import SiteFile
from torpedo_edu.classroom.server.served_site import ServedSite
from torpedo_edu.site.manifest import SiteFolder, site_files


async def serve(site, sockets, done):
    room = SimpleNamespace(site=site, store=SimpleNamespace(setting=lambda _name: "secret"))
    given = {"dispatcher": SimpleNamespace(room=room), "url": ""}
    server = HTTPServer(Application([("/(.*)", SiteFile, given)]))
    server.add_sockets(sockets)
    while not done:
        await asyncio.sleep(0.05)
    server.stop()
    await server.close_all_connections()


def test_a_pupil_who_scans_the_qr_code_too_early_gets_in_with_it(chromium, tmp_path):
    site, sockets, done = ServedSite(tmp_path), bind_sockets(0, "127.0.0.1"), []
    site.building, site.words = True, "Getting ready"
    link = invitation(f"http://127.0.0.1:{sockets[0].getsockname()[1]}", "ACE234")
    with ThreadPoolExecutor() as threads, chromium.new_page() as page:
        threads.submit(asyncio.run, serve(site, sockets, done))
        try:
            page.goto(link)
            expect(page.get_by_role("status")).to_have_text("Getting ready")
            SiteFolder(tmp_path).finish("<h1>Home</h1>")
            site.files, site.building = site_files(tmp_path), False
            expect(page.locator("h1")).to_have_text("Home")
            assert page.url == link
        finally:
            done.append(True)
