import json
import shutil
import threading
import time

import pytest

from pragsum.errors import UsageError
from pragsum.settings import Settings
from resources.intake.report_lookup import reports_named
from resources.operations.removal import remove_reports
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import open_database
from resources.support.bundled import bundled_path
from tests.support.homes import record, settle
from tests.support.inboxes import SETTINGS, empty_home, letter, put, read_folders

PLACES = "select report_id, path, missing from reports join report_states using (report_id)"
ALIASES = "select path, file_id from files where role = 'copy' and not missing order by path"
MADE = "select task, report_id, run_id from lineage where report_id <> ''"


@pytest.fixture
def home(tmp_path):
    home = empty_home(tmp_path)
    with open_database(home, Settings()):  # so that its Postgres starts once
        yield home


def places(home):
    return sorted(record(home, PLACES))


def redone_by_settling(home):
    """The assets that were made anew for each report, beside its reading."""
    before = set(record(home, MADE))
    settle(home)
    redone = {}
    for task, report_id, _ in set(record(home, MADE)) - before:
        if not task.startswith("reports"):
            redone.setdefault(report_id, set()).add(task)
    return redone


def test_moves_and_copies_keep_their_report_and_are_not_summarized_again(home):
    inbox, references = home.root / "inbox", home.root / "references"
    put(
        inbox,
        {"a.txt": letter("anvils"), "a (copy).txt": letter("anvils"), "b.txt": letter("bolts")},
    )
    put(references, {"a_1.txt": "Anvils sold well.", "a (copy)_1.txt": "Anvils sold well."})
    put(references, {"b_1.txt": "Bolts sold well."})
    settle(home)
    assert places(home) == [("a", "a.txt", False), ("b", "b.txt", False)]
    assert record(home, ALIASES) == [("a (copy).txt", "a")]
    assert record(home, "select count(*) from reference_summaries where not is_repeat") == [(2,)]

    (inbox / "b.txt").rename(inbox / "bolts.txt")
    (references / "b_1.txt").rename(references / "bolts_1.txt")
    (inbox / "a.txt").unlink()
    files = {"summaries/files", "brief_files"}
    assert redone_by_settling(home) == {"a": files, "b": files}
    assert places(home) == [("a", "a (copy).txt", False), ("b", "bolts.txt", False)]
    assert "bolts.txt" in home.summary_file("b").read_text()
    assert sorted(path.name for path in home.summaries.iterdir()) == ["a.md", "b.md"]

    put(inbox, {"test/held.txt": letter("bolts"), "spare.txt": letter("anvils")})
    put(inbox, {"stalled.txt": "", "b.md": letter("brads")})
    read_folders(home)
    assert record(home, "select split from reports where report_id = 'b'") == [("test",)]

    put(inbox, {"a (copy).txt": letter("axles"), "stalled.txt": letter("bolts")})
    settle(home)
    assert "axles" in home.summary_file("a").read_text()
    assert "anvils" in home.summary_file("spare").read_text()
    assert record(home, ALIASES) == [("stalled.txt", "b"), ("test/held.txt", "b")]
    assert [place[0] for place in places(home)] == ["a", "b", "b.md", "spare"]

    with open_pipeline(home) as pipeline:
        remove_reports(pipeline, reports_named(pipeline.database, "stalled.txt"))
        for name in ("b", "bolts.txt"):
            with pytest.raises(UsageError, match="was removed"):
                reports_named(pipeline.database, name)


def test_a_file_that_is_being_written_waits(home):
    inbox = home.root / "inbox"
    (home.root / "pragsum.toml").write_text("training.enabled = false")
    stop = threading.Event()

    def append_slowly():
        while not stop.wait(0.2):
            with (inbox / "growing.txt").open("a") as file:
                file.write(letter("gears"))

    writer = threading.Thread(target=append_slowly)
    writer.start()
    with (inbox / "open.txt").open("w") as half:
        print(letter("ovens"), file=half, flush=True)
        time.sleep(0.3)
        put(inbox, {"whole.txt": letter("wheels"), ".hidden.txt": "x", "next.pdf.part": "x"})
        try:
            settle(home)
        finally:
            stop.set()
            writer.join()
    assert places(home) == [("whole", "whole.txt", False)]
    read_folders(home)
    assert [place[0] for place in places(home)] == ["growing", "open", "whole"]


def test_reports_csv_overrides_what_was_read_and_redoes_only_what_depends_on_it(home):
    sheet = home.root / "reports.csv"
    about = "select company, fiscal_year, period_end, language from reports order by report_id"
    put(home.root / "inbox", {f"{word}.txt": letter(word) for word in ("axes", "bells", "cogs")})
    settle(home)
    as_read = record(home, about)

    rows = "Report;Company;Period end\r\naxes.txt;Äxte AG;\r\nbells;;31.03.2024\r\nnobody;X;\r\n"
    sheet.write_text(rows, "cp1252")
    redone = redone_by_settling(home)
    assert redone.keys() == {"axes", "bells"}
    assert redone["axes"] == {"summaries/files", "brief_files", "companies/identities", "changes"}
    assert redone["bells"] & {"key_figures", "chunks", "chunk_embeddings"} == {"key_figures"}
    assert "Äxte AG" in home.summary_file("axes").read_text()
    overridden = [("Äxte AG", None, None, "en"), (None, 2024, "2024-03-31", "en"), as_read[2]]
    assert record(home, about) == overridden

    sheet.write_text("report_id,fiscal_year,language\nbells,soon,\ncogs,,German\n")
    read_folders(home)
    assert record(home, about) == [as_read[0], overridden[1], (None, None, None, "de")]
    [(error,)] = record(home, "select error from standing_failures")
    assert error.startswith("row 2: fiscal_year is 'soon'")

    sheet.unlink()
    read_folders(home)
    assert record(home, about) == as_read
    assert record(home, "select error from standing_failures") == []


def test_the_period_end_is_read_from_the_report_unless_reports_csv_gives_it(home):
    title = "Acme plc\n\nAnnual Report for the year ended 31 March 2024\n\n"
    put(home.root / "inbox", {f"{word}.txt": title + letter(word) for word in ("axes", "bells")})
    put(home.root, {"reports.csv": "report_id,period_end\nbells,2023-01-01\n"})
    read_folders(home)
    assert record(home, "select period_end, fiscal_year from reports order by report_id") == [
        ("2024-03-31", 2024),
        ("2023-01-01", 2022),
    ]


def test_each_document_of_a_file_of_several_is_a_report_of_its_own(home):
    inbox = home.root / "inbox"
    (home.root / "pragsum.toml").write_text(SETTINGS + 'summaries.presets = { press = "news" }')

    def write(texts):
        lines = [{"id": key, "text": text, "summary": f"Of {key}."} for key, text in texts.items()]
        put(inbox, {"press/all.jsonl": "\n".join(map(json.dumps, lines))})

    write({"1": letter("oars"), "2": letter("tyres"), "../../../3": letter("tiles"), "4": ""})
    settle(home)
    assert len(list(home.summaries.rglob("*.md"))) == 3
    assert "words from all.jsonl#2," in home.summary_file("press/all#2").read_text().replace(
        "\\", ""
    )
    assert record(home, "select subject from standing_failures") == [("press/all#4",)]
    assert record(home, "select count(distinct report_id) from reference_summaries") == [(3,)]

    write({"1": letter("oars"), "2": letter("tubes"), "4": letter("forks")})
    assert redone_by_settling(home).keys() == {"press/all#2", "press/all#4"}
    assert [place[0] for place in places(home) if place[2]] == ["press/all#../../../3"]
    assert record(home, "select subject from standing_failures") == []
    assert record(home, "select distinct preset from reports") == [("news",)]

    shutil.move(inbox / "press" / "all.jsonl", inbox)
    read_folders(home)
    assert record(home, "select distinct file_id, path, preset from reports") == [
        ("press/all", "all.jsonl", "report")
    ]


def remove(home, *report_ids):
    with open_pipeline(home) as pipeline:
        remove_reports(pipeline, report_ids)


def as_if_by_an_older_reader(home):
    """One that found other text in every document."""
    with open_database(home, Settings()) as database:
        database.execute("update files set reader_version = '0'")
        database.execute(
            "update removals set hashes = array(select h from unnest(hashes) h where h like '%#%')"
        )
        database.commit()


def migrate_removals(home):
    """From the one mark that 0.1.0 kept beside the text's."""
    with open_database(home, Settings()) as database:
        database.execute("update removals set hashes = array[replace(removed_id, file_id, path)]")
        migration = bundled_path("sql") / "migrations" / "012_removed_entries.sql"
        database.driver.execute(migration.read_bytes())
        database.commit()


def put_lines(home, **words):
    lines = [json.dumps({"id": key, "text": letter(word)}) for key, word in words.items()]
    put(home.root / "inbox", {"all.jsonl": "\n".join(lines)})
    read_folders(home)
    return [place[0].removeprefix("all#") for place in places(home)]


def test_a_removed_line_stays_removed_as_its_file_and_the_reader_change_in_turn(home):
    assert put_lines(home, a="axes", b="bells") == ["a", "b"]
    remove(home, "all#b")
    as_if_by_an_older_reader(home)
    assert put_lines(home, a="axes", b="bells") == ["a"]
    assert put_lines(home, a="axes", b="bells", c="cogs") == ["a", "c"]
    as_if_by_an_older_reader(home)
    assert put_lines(home, a="axes", b="bells", c="cogs") == ["a", "c"]
    assert put_lines(home, a="axes", b="bolts", c="cogs") == ["a", "b", "c"]


def test_a_line_that_an_earlier_release_removed_stays_removed(home):
    put_lines(home, a="axes", b="bells", c="cogs")
    remove(home, "all#b", "all#c")
    assert put_lines(home, a="axes", b="bells", c="cups") == ["a", "c"]
    migrate_removals(home)
    as_if_by_an_older_reader(home)
    assert put_lines(home, a="axes", b="bells", c="cups") == ["a", "c"]
    assert not any(place[2] for place in places(home))


@pytest.mark.parametrize("is_migrated", [False, True])
def test_a_removed_thread_stays_removed_with_its_replies_in_any_mailbox(home, is_migrated):
    def put_mail(name, *subjects):
        mails = [
            f"From ann\nFrom: Ann\nSubject: {subject}\nMessage-ID: <{number}@works>\n\n"
            f"Order {number} will ship on Friday, as we agreed last week.\n\n"
            for number, subject in enumerate(subjects)
        ]
        put(home.root / "inbox", {name: "".join(mails)})
        read_folders(home)
        return [place[0] for place in places(home)]

    pay, pumps = put_mail("box.mbox", "Pay", "Pumps")
    remove(home, pay)
    if is_migrated:
        migrate_removals(home)
    assert put_mail("box.mbox", "Pay", "Pumps", "Re: Pay") == [pumps]
    assert put_mail("later.mbox", "Pay", "Re: Pay") == [pumps]
