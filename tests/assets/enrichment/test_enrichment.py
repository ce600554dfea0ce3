import json
import os
import re
from dataclasses import replace

from assets.graph import planner_for
from orchestration.cli import main
from orchestration.launch import launch
from pragsum.enrichment import terms_in
from pragsum.profile import Profile
from pragsum.settings import Settings
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import open_database
from resources.store import lineage
from tests.support.homes import ask, configure, record, settle
from tests.support.inboxes import empty_home, put
from tests.support.llm_server import scripted_server
from tests.support.sentiment import LABELLED, as_csv, save_tiny_models

LATE_FEE = "Harbours charge a fee whenever a ship stays in port for longer than was agreed."
SENTENCES = """EBITDA rose.
Our ship waited in port beyond the agreed time, so we paid a charge.
We moved."""
TINY = """
[sentiment]
model = "encoder"
perplexity_model = "writer"
epochs = 8
frozen_layers = 0
learning_rate = 0.01
sample = 12
rewrite_sample = 2
[enrichment]
candidates = 2
omega = 0.5
"""


def rows_of(capsys, *arguments):
    capsys.readouterr()
    assert main([*map(str, arguments), "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_homes_knowledge_follows_its_folder_entry_by_entry(tmp_path, capsys):
    home, file = Home(tmp_path / "home"), tmp_path / "sentences.txt"
    file.write_text(SENTENCES)

    def sources():
        return [row["source"] for row in rows_of(capsys, "enrich", file, "--home", home.root)]

    with open_database(home, prepare_home(home)):  # keeps the server up between steps
        configure(home, "")  # no wait for files that were just written
        (folder := home.root / "knowledge").mkdir()
        (folder / "terms.csv").write_text("term,definition\nEBITDA,our measure\nberth,a mooring\n")
        (folder / "notes.txt").write_text(LATE_FEE)
        assert settle(home)["propositions"] == 3
        assert sources() == ["terms.csv: EBITDA", f"notes.txt: {LATE_FEE[:-1]}", None]
        [term] = terms_in("EBITDA rose.", "en", Profile(home=home.root))
        assert term.definition == "our measure"
        query = "select indexdef from pg_indexes where indexname ^@ 'propositions_hnsw'"
        assert "USING hnsw" in record(home, query)[0][0]
        assert settle(home) == {}

        (folder / "terms.csv").write_text("term,definition\nquay,a landing\nberth,a mooring\n")
        (folder / "notes.txt").unlink()
        assert settle(home)["propositions"] == 1
        assert sources() == ["pragsum glossary: EBITDA", None, None]

        configure(home, 'enrichment.embedder = "other"')
        assert main(["enrich", str(file), "--home", str(home.root)]) == 2
        assert "pragsum run" in capsys.readouterr().err
        assert main(["sentiment", str(file), "--home", str(home.root)]) == 2
        assert main(["enrich", str(tmp_path / "absent.txt")]) == 1


def test_a_failed_experiment_is_forgotten_once_it_is_turned_off(tmp_path):
    home, failed = empty_home(tmp_path), "sentiment_experiments/{}/firms"
    put(home.root / "sentiment", {"firms.csv": as_csv(LABELLED)})
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        launch(pipeline, {"sentiment_examples"}).raise_faults()
        for task in map(failed.format, ("fine_tuned", "perplexity")):
            lineage.record(database, task, "", {}, "earlier", version=None, error="no such model")
        assert not planner_for(pipeline).has_work("sentiment_examples")

        turned_off = Settings.model_validate({"sentiment": {"perplexity_model": ""}})
        pipeline = replace(pipeline, settings=turned_off)
        assert planner_for(pipeline).has_work("sentiment_examples")
        launch(pipeline, {"sentiment_examples"}).raise_faults()
        assert [row.task for row in lineage.failures(database)] == [failed.format("fine_tuned")]
        assert not planner_for(pipeline).has_work("sentiment_examples")


def scripted(request):
    """Labels by the verb, and explains by a clause."""
    last = request["messages"][-1]["content"]
    text = re.findall(r"<(?:sentence|draft)>(.*)</", last)[-1]
    if "sentiment" in request["messages"][0]["content"]:
        return "Positive" if re.search("rose|soared", text) else "Negative"
    return text if "<draft>" in last else f"{text[:-1]}, before interest and amortisation costs."


def test_labelled_sentences_give_the_papers_tables_and_a_model_that_is_trained_once(
    tmp_path, capsys
):
    home = Home(tmp_path / "home")
    with open_database(home, prepare_home(home)), scripted_server(scripted) as server:
        save_tiny_models(home.root)
        configure(home, TINY)
        (folder := home.root / "sentiment").mkdir()
        (folder / "firms.csv").write_text(as_csv([*LABELLED, (LABELLED[0][0].upper(), "positive")]))
        (folder / "few.csv").write_text(as_csv(LABELLED[:1]))
        settle(home)
        failed = record(home, "select task, error from lineage where error is not null")
        assert all(task.endswith("/few") and "too few" in error for task, error in failed)
        assert failed
        weights = {path: path.stat().st_mtime_ns for path in home.state.glob("sentiment/*/*")}
        assert len({path.parent for path in weights}) == 2
        assert settle(home) == {}

        os.environ.update(server.environment)
        (folder / "few.csv").unlink()
        (folder / "firms.csv").rename(folder / "renamed.csv")
        assert main(["run", "--home", str(home.root)]) == 0
        assert {path: path.stat().st_mtime_ns for path in weights} == weights

    results = ask(
        home,
        "select classifier, enrichment, scope, plain_accuracy, enriched_accuracy "
        "from sentiment_results where dataset = 'renamed'",
    )
    kinds = ["notes", "refin", "no_retrieval", "no_post_retrieval", "no_move_towards"]
    trials = [(shots, kind) for shots in ("zero_shot", "few_shot") for kind in kinds]
    assert {tuple(row[:3]) for row in results} == {
        (*trial, scope)
        for trial in [("fine_tuned", "notes"), *trials]
        for scope in ("all", "enriched")
    }
    assert min(accuracy for row in results for accuracy in row[3:]) > 0.9
    query = "select enrichment from sentiment_perplexity where plain_mean <> enriched_mean"
    assert {kind for (kind,) in ask(home, query)} == set(kinds)
    query = (
        "select 1 from sentiment_examples group by lower(sentence) having count(distinct split) > 1"
    )
    assert not ask(home, query)

    (file := tmp_path / "new.txt").write_text(
        "Holt said that its sales soared this spring.\nHolt said that its orders fell this spring."
    )
    labelled = rows_of(capsys, "sentiment", file, "--home", home.root)
    assert [row["label"] for row in labelled] == ["positive", "negative"]

    (folder / "renamed.csv").unlink()
    settle(home)
    assert not record(home, "select 1 from sentiment_results")
    assert not any(path.exists() for path in weights)
