from unicodedata import normalize

import pytest

from assets.graph import GRAPH
from pragsum.errors import UnavailableError
from pragsum.runtime.programs import TESSERACT, Program
from pragsum.settings import Settings
from resources.operations.status import acknowledge, home_status
from resources.planning.planner import Planner
from resources.postgres.database import open_database
from tests.support.homes import record, settle
from tests.support.inboxes import empty_home, letter, letter_as_pdf, put, read_folders

IDS = "select report_id from reports order by report_id"


@pytest.fixture
def planner(tmp_path):
    home = empty_home(tmp_path, 'alerts.command = "cat >> told"')
    with open_database(home, Settings()) as database:
        yield Planner(home, Settings(), database, GRAPH)


def status_of(planner):
    status = home_status(planner)
    planner.database.commit()
    return status


def test_no_file_is_passed_over_in_silence_and_none_is_held_against_a_home_for_ever(planner):
    home, inbox = planner.home, planner.home.root / "inbox"
    unsupported = ["acme.doc", "b.rtf", "c.xlsx", "d"]
    put(inbox, dict.fromkeys([*unsupported, "broken.pdf"], "No report."))
    put(inbox, {normalize(form, "é.txt"): letter(form) for form in ("NFC", "NFD")})
    put(inbox, {"spoiled.txt": letter("spoons")})
    put(home.root / "references", {"spoiled_1.doc": "Spoons.", "spoiled_2022.txt": "Spoons."})
    (inbox / "download").write_bytes(letter_as_pdf("drills"))
    read_folders(home)
    status = status_of(planner)
    subjects = {*unsupported, "broken.pdf", "reference spoiled_1.doc"}
    assert {failure["subject"] for failure in status.failures} == subjects
    assert all(f"input: {name}:" in (home.root / "told").read_text() for name in subjects)
    counts = [status.counts[key] for key in ("ok", "failed", "unsupported", "references")]
    assert (bool(status.problems), counts) == (True, [4, 1, 4, 0])
    acknowledge(planner)
    assert not status_of(planner).problems

    put(inbox, {"acme.txt": letter("anvils"), "spoiled.txt": "", "b.rtf": "Another."})
    (inbox / "d").touch()
    read_folders(home)
    new = {each["subject"] for each in status_of(planner).failures if not each["acknowledged"]}
    assert new == {"spoiled.txt", "b.rtf"}

    for name in (*unsupported, "broken.pdf", "spoiled.txt"):
        (inbox / name).unlink()
    read_folders(home)
    status = status_of(planner)
    assert (status.problems, status.counts["failed"], status.counts["missing"]) == ([], 0, 1)
    assert [name[:2] for (name,) in record(home, IDS)] == ["ac", "do", "sp", "é", "é~"]


def test_unread_pages_fail_status_until_tesseract_is_there(planner, monkeypatch):
    def offline(_):
        raise UnavailableError("Tesseract could not be fetched.")

    home, unread = planner.home, "select page from warnings where kind = 'pages_unread'"
    TESSERACT.ensure()
    (home.root / "inbox" / "a.pdf").write_bytes(letter_as_pdf("axes", scanned_page=4))
    with monkeypatch.context() as without:
        without.setattr(Program, "is_fetched", property(lambda program: program != TESSERACT))
        without.setattr(Program, "_fetch", offline)
        without.setattr("pragsum.documents.pdf.tesseract.shutil.which", lambda *_: None)
        settle(home)
        assert settle(home) == {}
        status = status_of(planner)
    assert status.problems and "scanned page 4" in status.failures[0]["error"]
    assert record(home, unread) == [(4,)]

    settle(home)
    assert (status_of(planner).failures, record(home, unread)) == ([], [])
    assert "going concern" in record(home, "select text from documents")[0][0]
