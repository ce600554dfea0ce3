import os
import re
import socket
import threading
import urllib.request
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from pragsum.settings import Settings
from resources.instance.daemon import daemon_state
from resources.postgres.database import open_database
from resources.support.processes import is_alive
from tests.support.browser import chromium
from tests.support.homes import ask, configure, pragsum, processes_in, record
from tests.support.inboxes import letter_as_pdf
from tests.support.servers import (
    NOT_WATCHING,
    PATIENCE_SECONDS,
    serving,
    wait_until,
)

OPEN_A_WEBSOCKET = """url => new Promise(resolve => {
    const socket = new WebSocket(url.replace("http", "ws") + "/graphql", "graphql-ws");
    socket.onopen = () => resolve("open");
    socket.onerror = () => resolve("refused");
})"""
SEND_A_QUERY = """([url, method]) => {
    fetch(url + "/graphql?query={version}", {method, mode: "no-cors", credentials: "include"});
}"""


@contextmanager
def page_on_another_port(folder):
    (folder / "other").mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder / "other")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def check_that_there_is_no_other_way_in(server, link):
    token, port = link.rpartition("=")[2], urlsplit(link).port
    for process in (server, *server.children(recursive=True)):
        assert token not in " ".join(process.cmdline())
        for each in process.net_connections("all"):
            if each.status == psutil.CONN_LISTEN:
                assert tuple(each.laddr) == ("127.0.0.1", port)
            elif each.family == socket.AF_UNIX and each.laddr:
                assert Path(each.laddr).parent.stat().st_mode & 0o077 == 0


def drop_note(home):
    (note := home.root / "inbox" / "note.txt").write_text("Revenue rose by a tenth in a hard year.")
    os.utime(note, (1e9, 1e9))


def service(server, name):
    alive = filter(is_alive, server.children())
    return next((child for child in alive if name in " ".join(child.cmdline())), None)


@pytest.fixture
def page():
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 2400, "height": 1400})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        yield page


def test_the_ui_shows_lineage_and_metadata_and_materializes_as_run_does(page, home):
    configure(home, NOT_WATCHING)
    drop_note(home)
    with serving(home) as (url, link, server):
        assert page.goto(f"{url}/assets/embedder").status == 401
        page.goto(link)
        assert "token" not in page.url
        assert page.evaluate("document.cookie") == ""
        assert page.evaluate(OPEN_A_WEBSOCKET, url) == "open"
        check_that_there_is_no_other_way_in(server, link)

        with page_on_another_port(home.root.parent) as other:
            page.goto(other)
            assert page.evaluate(OPEN_A_WEBSOCKET, url) == "refused"
            for method in ("GET", "POST"):
                with page.expect_response(f"{url}/graphql*") as answered:
                    page.evaluate(SEND_A_QUERY, [url, method])
                assert answered.value.status == 403

        page.goto(f"{url}/assets/summaries")
        with page.context.expect_page() as opened:
            page.get_by_role("link", name="/previews/summaries-preview").first.click()
        expect(opened.value.get_by_role("heading").first).to_be_visible()
        opened.value.close()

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
        wait_until(lambda: ask(home, "select count(*) from summaries") == [(78,)])
        assert pragsum("run", "--home", home.root).stdout.startswith("Nothing to do")
    assert (home.summaries / "note.md").exists()
    assert processes_in(home) == []
    assert record(home, "select launched_by, outcome from runs")[-1] == ("the UI", "succeeded")
    assert daemon_state(home) == "not started"


def test_serve_outlives_kills_and_edits_and_shares_the_work_with_run(home):
    told, log = home.root / "told", home.root.parent / "serve.log"
    alerts = 'alerts.command = "cat >> told"\n'
    configure(home, NOT_WATCHING + alerts)
    with serving(home) as (_, link, server):
        configure(home, "no_such = 1")
        doomed = [service(server, "serving.daemon"), service(server, "web_server")]
        postmaster = int((home.state / "postgres/postmaster.pid").read_text().split()[0])
        for process in (*doomed, psutil.Process(postmaster)):
            process.kill()
        wait_until(lambda: "no_such" in told.read_text())

        # Back to the sensor, whose first run is killed with the process that started it.
        drop_note(home)
        configure(home, alerts)
        wait_until((home.summaries / "note.md").exists)
        code = service(server, "grpc")
        for process in (code, *code.children(recursive=True)):
            process.kill()
        wait_until(lambda: "died" in told.read_text())
        assert pragsum("run", "--home", home.root).returncode == 0
        assert ask(home, "select count(*) from summary_history where report_id = 'note'") == [(3,)]
        assert urllib.request.urlopen(link).status == 200
        assert daemon_state(home) == "running"

        services = server.children()
        server.kill()
        wait_until(lambda: not any(map(is_alive, services)))
        assert daemon_state(home) == "dead"
    launched = record(home, "select launched_by, outcome from runs order by started_at")
    assert ("sensor watch_folders", "died") in launched
    assert [told.read_text().count(each) for each in ("no_such", "Failed run")] == [1, 1]
    assert "Dagster's daemon died" in log.read_text()


def test_a_whole_pdf_waits_neither_for_the_next_look_nor_for_the_quiet_seconds(home):
    configure(home, "watch.seconds = 3600\nwatch.quiet_seconds = 3600")
    ticks = "select count(*) from {}_dagster.job_ticks where status = 'SKIPPED'"
    with serving(home), open_database(home, Settings()) as database:
        wait_until(lambda: database.scalar(ticks.format(database.schema)))
        database.commit()
        (home.root / "inbox" / "whole.pdf").write_bytes(letter_as_pdf("pumps"))
        wait_until(home.brief_file("whole").exists)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = pragsum("serve", "--port", taken.getsockname()[1], cwd=tmp_path)
    assert (result.returncode, "--port" in result.stderr) == (2, True)
