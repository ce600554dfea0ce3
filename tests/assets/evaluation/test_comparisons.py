import shutil

from orchestration.cli import main
from resources.planning.pipeline import open_pipeline
from resources.store import lineage
from resources.warehouse.publishing import Warehouse
from tests.support.homes import ask, record, settle

ENGLISH = [
    "test/farrowgate_stores_2023",
    "test/kestrelby_instruments_2024",
    "test/orrisdale_tools_2023",
    "test/pennyroyal_care_2024",
]
BOARD = """
    select method, value, reports, failed from standings
    where snapshot_id = (select max(snapshot_id) from snapshots)
        and language = 'en' and metric = 'rouge2'
"""
OUTSIDE = "select report_id, text from summaries where method = 'mine' and replaced_at is null"


def board(home):
    return {method: tuple(rest) for method, *rest in record(home, BOARD)}


def drop(home, path, text):
    (file := home.root / "systems" / path).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def test_outside_summaries_come_change_and_go(home):
    before = board(home)
    for report in ENGLISH:
        drop(home, f"mine/{report}.txt", (home.root / f"references/{report}_2.txt").read_text())
    drop(home, "lead/orrisdale_tools_2023.md", "Tools sold well.")
    drop(home, "mine/late.txt", "Page 1\nIt came\nearly.\n")
    empty = drop(home, "mine/kymothoi_2023.txt", "")
    settle(home)
    assert board(home) == before | {"mine": (1.0, 4, 0), "lead (outside)": (None, 0, 3)}
    assert record(home, "select path from system_files where report_id is null") == [
        ("mine/late.txt",)
    ]
    assert record(home, "select path from files where error is not null") == [
        ("mine/kymothoi_2023.txt",)
    ]

    # A report with no references finds its summary, and nothing is computed again.
    (home.root / "inbox" / "late.txt").write_text("Revenue rose by a tenth in a hard year.\n")
    assert settle(home)["comparisons"] == 0
    assert dict(record(home, OUTSIDE))["late"] == "Page 1\nIt came\nearly.\n"
    assert record(home, "select count(*) from snapshots") == [(2,)]

    empty.unlink()
    drop(home, f"mine/{ENGLISH[0]}.txt", "Zebras.")
    (home.root / f"systems/mine/{ENGLISH[1]}.txt").unlink()
    shutil.rmtree(home.root / "systems" / "lead")
    settle(home)
    after = board(home)
    assert after.keys() == {*before, "mine"}
    assert (after["mine"], after["ranked"][1:]) == ((2 / 3, 3, 1), (3, 0))
    assert settle(home) == {}

    # The same scores under another model are kept as its own, and not computed again.
    with open_pipeline(home) as pipeline:
        pipeline.database.execute("update snapshots set ranker = 'an earlier one'")
        pipeline.database.execute("update comparisons set wins = -1")
        lineage.mark_lost(pipeline.database, "comparisons", [""])
        pipeline.database.commit()
    settle(home)
    assert board(home) == after
    assert record(home, "select distinct snapshot_id, wins from comparisons") == [(4, -1)]


def test_an_empty_leaderboard_says_why_wherever_it_is_met(home, capsys):
    shutil.rmtree(home.root / "references" / "test")
    settle(home)
    assert "the leaderboard is empty. No report with references" in capsys.readouterr().err
    with open_pipeline(home) as pipeline:
        Warehouse(home).publish(pipeline.database)
    [(reason,)] = ask(home, "select reason from leaderboard_status where is_empty")
    assert "test split" in reason
    assert ask(home, "from leaderboard") == ask(home, "from comparisons") == []
    assert ask(home, "select distinct is_current from leaderboard_history") == [(False,)]
    for command in (["sql", "best_method", "--json"], ["dashboard"]):
        assert main([*command, "--home", str(home.root)]) == 0
        assert reason in capsys.readouterr().err
    assert reason in (home.root / "dashboard.html").read_text()


def test_the_leaderboard_and_the_comparisons_are_the_means_of_the_scores(demo):
    means = """
        select preset, method, language, metric, avg(value) as mean from scores
        join (select report_id, language from reports where on_leaderboard) using (report_id)
        where value is not null group by all
    """
    gaps = f"""
        select abs(value - mean), low <= value and value <= high or reports = 1
        from leaderboard full join ({means}) using (preset, method, language, metric)
    """
    assert {(round(gap, 9), is_within) for gap, is_within in ask(demo.home, gaps)} == {(0, True)}
    agreeing = """
        select value = case method when method_a then value_a else value_b end
        from comparisons join leaderboard using (preset, language, metric)
        where method in (method_a, method_b)
    """
    assert set(ask(demo.home, agreeing)) == {(True,)}
