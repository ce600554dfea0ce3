import json

from assets.graph import planner_for
from orchestration.launch import launch
from resources.planning.pipeline import open_pipeline
from tests.support.homes import record
from tests.support.inboxes import SETTINGS, empty_home, letter, put

TOPICS = ("harbor", "school", "bridge", "market")
EXCLUDED = "select report_id, excluded_by from corpus_statistics where excluded_by is not null"
COMPETING = "select report_id from leaderboard_reports where preset = 'news' order by 1"
PRESETS = 'summaries.presets = { "test/press" = "news" }\n'


def article(topic):
    return (
        f"The council voted on Monday to rebuild the {topic} within two years. "
        f"Work on the {topic} starts in May, and will be paid for by a loan. "
        "Residents had asked for it since the flood, and most of them welcomed the vote."
    )


def press(references):
    lines = [
        {"id": topic, "text": article(topic), "reference": reference}
        for topic, reference in zip(TOPICS, references, strict=True)
    ]
    return {"test/press/all.jsonl": "\n".join(map(json.dumps, lines))}


def settle(home, settings=""):
    """Gives the assets that had work."""
    (home.root / "pragsum.toml").write_text(SETTINGS + PRESETS + settings)
    ours = {"reports", "reference_summaries", "corpus_statistics"}
    with open_pipeline(home) as pipeline:
        assets = ours & set(planner_for(pipeline).plan().assets)
        assert not launch(pipeline, assets).faults
        assert not ours & set(planner_for(pipeline).plan().assets)
    return assets


def test_filters_keep_unfit_pairs_off_the_leaderboard_and_can_be_lifted(tmp_path):
    home = empty_home(tmp_path, PRESETS)
    quoted = "The council voted on Monday to rebuild the school within two years."
    references = [
        "A loan will pay for a new harbor.",
        quoted,
        "Rebuilt.",
        "A market is to be renewed.",
    ]
    put(home.root / "inbox", {**press(references), "acme.txt": letter("pumps")})
    put(home.root / "references", {"acme.txt": "Revenue rose by a tenth."})
    settle(home)
    query = "select report_id, reference_words, is_extractive from corpus_statistics order by 1"
    assert record(home, query)[:2] == [("acme", 5, None), ("test/press/all#bridge", 1, False)]
    assert len(record(home, COMPETING)) == 4

    filters = 'corpus = { min_reference_words = 3, drop_extractive = true, presets = ["news"] }\n'
    assert settle(home, filters) == {"corpus_statistics"}
    assert dict(record(home, EXCLUDED)) == {
        "test/press/all#bridge": "min_reference_words",
        "test/press/all#school": "drop_extractive",
    }
    assert record(home, COMPETING) == [("test/press/all#harbor",), ("test/press/all#market",)]

    put(home.root / "inbox", press([*references[:3], None]))
    settle(home)
    assert record(home, EXCLUDED) == []
    assert len(record(home, query)) == 4
