"""On generated reports whose references first quote the letter, and later another part."""

import random
from itertools import count

import dagster as dg
import pytest

from assets.graph import GRAPH, planner_for
from orchestration.automation.retraining import weekly_retraining
from orchestration.cli import main
from orchestration.launch import launch
from pragsum.corpus.rules import bucket_of
from pragsum.documents.reading import parse_document
from pragsum.errors import UsageError
from pragsum.profile import models_in_use
from pragsum.runtime.hashing import hash_bytes
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.learning.retraining import roll_back
from resources.planning.pipeline import open_pipeline
from resources.store import models
from tests.pragsum.retrieval.fiction import COMMON, LETTER, NOTES
from tests.support.homes import ask, record, settle

SETTINGS = "chunks.size = 256\nretrieval.top_k = 2\nsummaries.words = 60\nranker.epochs = 1\n"
SETTINGS += "watch.quiet_seconds = 0\n"
DECIDED = (
    "select decision, asked_by from model_decisions where asset = 'embedder' order by decision_id"
)


def add_reports(home, name, number, buckets):
    def part(chance, topic):
        sentences = (" ".join(chance.choices(topic * 2 + COMMON, k=28)) for _ in range(3))
        return "\n\n".join(f"The {sentence}." for sentence in sentences)

    def text(seed):
        chance = random.Random(f"{name}{seed}")
        return f"Chair's statement\n\n{part(chance, LETTER)}\n\nNotes\n\n{part(chance, NOTES)}\n"

    def bucket(text):
        return bucket_of(hash_bytes(parse_document(text.encode(), ".txt").text.encode()))

    fitting = (each for each in map(text, count()) if bucket(each) in buckets)
    for at in range(number):
        (home.root / "inbox" / f"{name}{at}.txt").write_text(next(fitting))


def quote(home, part):
    for path in (home.root / "inbox").glob("*.txt"):
        parts = path.read_text().removeprefix("Chair's statement\n\n").split("\n\nNotes\n\n")
        (home.root / "references" / path.name).write_text(parts[part])


def learn(home):
    """Runs as far as the models, and gives the assets that the plan had."""
    with open_pipeline(home) as pipeline:
        planned = set(planner_for(pipeline).plan().assets)
        wanted = {"prototype", "ranker", *GRAPH.ancestors_of("prototype")}
        assert not launch(pipeline, planned & wanted).faults
    return planned


def tick(home, monkeypatch):
    monkeypatch.setenv("PRAGSUM_HOME", str(home.root))
    return weekly_retraining(dg.build_schedule_context())


def test_retraining_promotes_on_a_significant_gain_and_a_rollback_stays(
    tmp_path, monkeypatch, capsys
):
    home = Home(tmp_path / "home")
    prepare_home(home)
    (home.root / "pragsum.toml").write_text(SETTINGS)
    assert weekly_retraining.default_status == dg.DefaultScheduleStatus.RUNNING
    assert "no references" in tick(home, monkeypatch).skip_message
    add_reports(home, "train", 10, range(80))
    quote(home, 0)
    learn(home)
    first = models_in_use(home.root)
    assert record(home, DECIDED) == [("started", "run"), ("promoted", "run")]
    assert "have not changed" in tick(home, monkeypatch).skip_message

    # A plain run leaves later references to the schedule, and 19 reports are too few for that.
    add_reports(home, "early", 19, range(80, 90))
    quote(home, 1)
    assert "embedder" not in learn(home)
    request = tick(home, monkeypatch)
    with open_pipeline(home) as pipeline:
        assert not launch(
            pipeline, {"embedder", "prototype", "ranker"}, "retrain", tags=request.tags
        ).faults
        rejected = models.decisions(pipeline.database, "embedder")[-1]
    assert (rejected.decision, rejected.asked_by) == ("rejected", "schedule")
    assert rejected.score > rejected.score_in_use
    assert models_in_use(home.root) == first
    assert "have not changed" in tick(home, monkeypatch).skip_message

    # One of the two is replaced by a training report's text, and so can't be judged on.
    add_reports(home, "late", 2, range(80, 90))
    quote(home, 1)
    learn(home)
    (home.root / "inbox" / "late0.txt").write_text(
        (home.root / "inbox" / "train0.txt").read_text(), "utf-16"
    )
    assert main(["retrain", "--home", str(home.root)]) == 0
    assert "on 20 validation reports: a significant gain" in capsys.readouterr().out
    promoted = models_in_use(home.root)
    assert promoted["embedder"] != first["embedder"]
    assert not (home.root / "models" / rejected.model_id).exists()
    assert record(home, "select embedder_id from vector_tables") == [(promoted["embedder"],)]
    query = "select model_id, training_reports, p_value < 0.05 from models where is_in_use"
    assert (promoted["embedder"], 10, True) in ask(home, query)

    with open_pipeline(home) as pipeline:
        roll_back(pipeline)
    assert models_in_use(home.root) == first
    assert settle(home)["chunk_embeddings"] > 0
    assert settle(home) == {}
    assert "have not changed" in tick(home, monkeypatch).skip_message
    # Nor does the same model come back when a setting is changed, and then changed back.
    for extra in ("embedder.learning_rate = 1e-9\nembedder.max_steps = 1", ""):
        (home.root / "pragsum.toml").write_text(SETTINGS + extra)
        learn(home)
    history = record(home, "select model_id, reason from model_decisions order by decision_id")
    assert history[-1][0] == promoted["embedder"]
    assert "rolled back before" in history[-1][1]


def test_rollback_ends_at_the_starter_and_a_plain_run_leaves_it_there(home):
    with open_pipeline(home) as pipeline:
        starter = pipeline.models.copy_starter("embedder") | pipeline.models.copy_starter("ranker")
        trained = pipeline.models.in_use()
        roll_back(pipeline, "embedder")
        assert pipeline.models.in_use() == starter | {"ranker": trained["ranker"]}
        if trained["ranker"] != starter["ranker"]:
            roll_back(pipeline)
        with pytest.raises(UsageError, match="no earlier model"):
            roll_back(pipeline)
    next((home.root / "references").glob("*.txt")).unlink()
    assert not settle(home).keys() & {"embedder", "ranker"}
    assert models_in_use(home.root) == starter
    assert record(home, "select * from training_reports") == []
