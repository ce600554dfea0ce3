import os
import re
import shutil

import pytest

from orchestration.launch import launch
from resources.planning.pipeline import open_pipeline
from tests.support.homes import configure, record, settle

MADE = "select task, report_id, run_id from lineage where report_id <> ''"


def a_report(home):
    return sorted((home.root / "inbox").glob("*.txt"))[0]


def test_one_new_report_recomputes_only_its_own_rows_and_trains_nothing(home):
    before = set(record(home, MADE))
    (home.root / "inbox" / "new.txt").write_text(a_report(home).read_text() + "\nThe end.\n")
    shutil.copy(
        next((home.root / "references").glob("*.txt")), home.root / "references" / "new.txt"
    )

    rebuilt = settle(home)

    after = set(record(home, MADE))
    assert before <= after
    assert {report_id for _, report_id, _ in after - before} == {"new"}
    assert not rebuilt.keys() & {"embedder", "prototype", "ranker"}
    # A shard that grows by more than a fifth is built anew, but no other shard is.
    [(vectors,)] = record(home, "select count(*) from chunks")
    assert 0 < rebuilt["chunks"] <= rebuilt["hnsw_index"] < vectors / 4


@pytest.mark.parametrize(
    ("setting", "changed"),
    [
        ("index.m = 12", {"hnsw_index"}),
        ("summaries.words = 200", {"summaries", "scores", "comparisons"}),
        (
            "labels.judging_threshold = 0.2",
            {"labelled_chunks", "retrieved_chunks", "ranker_retrieval"},
        ),
        ("index.max_memory_mb = 100", set()),
    ],
)
def test_a_changed_setting_rebuilds_only_what_depends_on_it(home, setting, changed):
    [(last,)] = record(home, "select max(rebuild_id) from rebuilds")
    configure(home, setting)
    assert {asset for asset, rows in settle(home).items() if rows} == changed
    reasons = record(home, "select reason from rebuilds where rebuild_id = :id", id=last + 1)
    assert all(f"setting {setting.split()[0]} changed" in reason for (reason,) in reasons)


def test_a_replaced_report_keeps_its_id_its_split_and_its_history(home):
    path, query = a_report(home), "select report_id, split, bucket from reports order by 1"
    before, dates = record(home, query), path.stat()
    path.write_text("Chair's statement\n\nWe sold the whole business during the year.\n")
    os.utime(path, ns=(dates.st_atime_ns, dates.st_mtime_ns))

    settle(home)

    assert record(home, query) == before
    assert "sold the whole business" in home.summary_file(path.stem).read_text()
    replaced = "select distinct report_id from summaries where replaced_at is not null"
    assert record(home, replaced) == [(path.stem,)]


def test_vanished_folders_and_a_bad_replacement_lose_nothing(home):
    everything = "select count(*), sum(value::numeric) from scores"
    before = record(home, everything)
    a_report(home).write_bytes(b"")
    shutil.rmtree(home.root / "inbox" / "test"), shutil.rmtree(home.root / "references")

    settle(home)

    assert record(home, everything) == before
    missing = "select count(*) from files where missing and folder = 'reports'"
    assert record(home, missing) == [(5,)]
    assert settle(home) == {}


def test_a_withdrawn_reference_no_longer_counts(home):
    report_id = a_report(home).stem
    for path in (home.root / "references").glob(f"{report_id}_*.txt"):
        path.unlink()
    settle(home)
    scored = """
        select count(value) from scores join summaries using (summary_id)
        where report_id = :id and metric = 'rouge1'
    """
    assert record(home, scored, id=report_id) == [(0,)]


def test_another_default_method_rewrites_the_files_and_no_summary(home):
    configure(home, 'summaries.method = "prototype"')
    settle(home)
    assert all("by prototype" in path.read_text() for path in home.summaries.rglob("*.md"))
    counts = record(home, "select method, count(*) from summaries where is_default group by 1")
    assert counts == [("prototype", 25)]
    assert record(home, "select count(*) from summaries") == [(75,)]


def test_a_selection_that_skips_a_stale_input_is_refused(home):
    a_report(home).write_text("A much shorter report now stands here.\n")
    with open_pipeline(home) as pipeline:
        [fault] = launch(pipeline, {"reports", "summaries"}).faults
    assert "summaries is made from" in fault
    missing = set(re.search("Select (.*) too", fault)[1].split(", "))
    assert {"chunks", "chunk_embeddings", "retrieved_chunks"} <= missing
    with open_pipeline(home) as pipeline:
        assert not launch(pipeline, {"reports", "summaries", *missing}).faults


def test_scores_come_back_with_a_summary_that_was_replaced_and_then_restored(home):
    everything = "select count(*), sum(value::numeric) from scores"
    before = record(home, everything)
    configure(home, "summaries.words = 150")
    with open_pipeline(home) as pipeline:
        assert not launch(pipeline, {"summaries"}).faults
    configure(home, "")
    settle(home)
    assert record(home, everything) == before


def test_awkward_names_hold_up_no_other_report(home):
    inbox, text = home.root / "inbox", "Revenue rose by a tenth in a hard year.\n"
    (inbox / os.fsdecode(("έκθεση " * 12).encode("cp1253") + b".txt")).write_text(text)
    (inbox / "a.md").mkdir()
    (inbox / "a.md" / "b.txt").write_text(text * 2), (inbox / "a.txt").write_text(text * 3)
    settle(home)
    assert sum(path.is_file() for path in home.summaries.rglob("*.md")) == 25 + 2
    failures = dict(record(home, "select task, error from task_failures"))
    assert failures.keys() == {"summaries/files", "brief_files"}
    assert all("rename the report or the folder" in error for error in failures.values())
