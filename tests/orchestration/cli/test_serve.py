import re
import shutil
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.homes import PRAGSUM, ask, pragsum, processes_in

PATIENCE_SECONDS = 120


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if condition():
                return
        time.sleep(0.5)
    pytest.fail("waited in vain")


@contextmanager
def serving(home):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with subprocess.Popen([PRAGSUM, "serve", "--home", home.root, "--port", str(port)]) as server:
        try:
            url = f"http://127.0.0.1:{port}"
            wait_until(lambda: urllib.request.urlopen(f"{url}/server_info").status == 200)
            yield url
        finally:
            server.terminate()


@pytest.fixture
def page():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=chromium, args=[only_loopback])
        page = browser.new_page(viewport={"width": 2400, "height": 1400})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        yield page
        browser.close()


def test_the_ui_shows_lineage_and_metadata_and_materializes_as_run_does(page, home):
    (home.root / "inbox" / "note.txt").write_text("Revenue rose by a tenth in a hard year.\n")
    with serving(home) as url:
        page.goto(f"{url}/assets/embedder")
        expect(page.get_by_text("best_validation_loss").first).to_be_visible()
        expect(page.get_by_text("batch-all triplet loss").first).to_be_visible()

        # The UI draws only what is in view, and this part of the graph fits.
        upstream = "view=lineage&lineageScope=upstream&lineageDepth=20"
        page.goto(f"{url}/assets/warehouse/leaderboard?{upstream}")
        for asset in ("labelled_chunks", "embedder", "ranker", "retrieved_chunks", "summaries"):
            expect(page.get_by_text(asset, exact=True).first).to_be_visible()

        page.goto(f"{url}/locations/pragsum/jobs/refresh")
        page.get_by_role("button", name=re.compile("Materialize all")).click()
        wait_until(lambda: ask(home, "select count(*) from summaries") == [(66,)])
        assert pragsum("run", "--home", home.root).stdout.startswith("Nothing to do")
    assert (home.summaries / "note.md").exists()
    assert processes_in(home) == []


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = pragsum("serve", "--port", taken.getsockname()[1], cwd=tmp_path)
    assert (result.returncode, "--port" in result.stderr) == (2, True)
