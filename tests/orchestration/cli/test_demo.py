from assets.graph import GRAPH
from orchestration.cli import main
from pragsum.settings import Settings
from resources.instance.cluster import is_cluster
from tests.support.homes import ask, pragsum


def test_the_demo_shows_a_brief_then_a_summary_the_leaderboard_and_what_to_try(demo):
    assert 0 < demo.stdout.index("Loan covenant breached") < demo.stdout.index("by ranked")
    for expected in ("fiction", "by ranked", "fns_rouge2", "prototype", "What to try next"):
        assert expected in demo.stdout


def test_the_demo_keeps_to_its_own_home(demo):
    assert not (demo.home.root.parent / "not-this-one").exists()


def test_the_demo_joins_no_cluster_that_the_environment_names(tmp_path, monkeypatch):
    monkeypatch.setenv("PRAGSUM_REDIS_URL", "redis://127.0.0.1:1/0")
    monkeypatch.setattr("orchestration.cli.demo.update_home", lambda _: 1)
    assert main(["demo", "--home", str(tmp_path)]) == 1
    assert not is_cluster(Settings())


def test_all_of_the_demos_home_is_private(demo):
    everything = [demo.home.root, *demo.home.root.rglob("*")]
    assert [
        path for path in everything if not path.is_symlink() and path.stat().st_mode & 0o77
    ] == []


def test_a_run_opens_no_connection(demo):
    assert not demo.connections.exists()


def test_every_report_has_a_summary_by_each_method_and_one_file(demo):
    counts = ask(demo.home, "select method, is_default, count(*) from summaries group by all")
    assert sorted(counts) == [("lead", False, 25), ("prototype", False, 25), ("ranked", True, 25)]
    assert len(list(demo.home.summaries.rglob("*.md"))) == 25


def test_a_summary_is_its_passages_joined(demo):
    query = """
        select count(*), count(*) filter (text = joined and words <= 400) from summaries join (
            select report_id, method, string_agg(text, chr(10) || chr(10) order by position) joined
            from passages group by all
        ) using (report_id, method)
    """
    assert ask(demo.home, query) == [(75, 75)]


def test_the_leaderboard_is_the_mean_on_the_test_split_and_the_ranker_beats_the_baseline(demo):
    where = "where metric = 'fns_rouge2' and language = 'en'"
    board = dict(ask(demo.home, f"select method, round(value, 9) from leaderboard {where}"))
    means = f"""
        select method, round(avg(value), 9) from scores join reports using (report_id)
        {where} and report_id like 'test/%' group by all
    """
    assert board == dict(ask(demo.home, means))
    assert board["ranked"] > board["prototype"] > board["lead"]


def test_summaries_come_before_the_index_and_the_scores(demo):
    order = [
        asset for (asset,) in ask(demo.home, "select asset from rebuilds order by finished_at")
    ]
    assert sorted(order) == sorted(set(GRAPH.assets) - {"warehouse"})
    assert {"scores", "word_index", "hnsw_index"} <= set(order[order.index("summaries") :])


def test_the_demo_refuses_a_folder_that_is_in_use(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    result = pragsum("demo", "--home", tmp_path)
    assert (result.returncode, [path.name for path in tmp_path.iterdir()]) == (2, ["notes.txt"])
