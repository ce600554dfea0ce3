import json

from orchestration.cli import main
from resources.support.hashing import hash_files
from tests.support.homes import ask, configure, record

DECISIONS = "select * from model_decisions"


def test_the_study_fills_its_table_and_leaves_the_models_alone(home, capsys):
    before = hash_files([home.root / "models"]), record(home, DECISIONS)

    assert main(["study", "--json", "--home", str(home.root)]) == 0

    rows = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(rows) == 2 + 2 + 4 + 4 + 2 + 2
    assert {(row["training_reports"], row["reports"]) for row in rows} == {(15, 5)}
    assert (hash_files([home.root / "models"]), record(home, DECISIONS)) == before
    # The demo's embedder has not bettered the starter's, so that trial is the home's own retrieval.
    for value, column in (("base", "ndcg"), ("ranker", "ranker_ndcg")):
        [(ours, theirs)] = ask(
            home,
            f"""
            select ndcg, (select avg({column}) from retrieval_scores where split = 'test')
            from retrieval_study where is_latest and value = '{value}'
            """,
        )
        assert ours > 0.5
        assert abs(ours - theirs) < 1e-9

    configure(home, "labels.training_threshold = 1.0\nstudy.training_reports = 1")
    assert main(["study", "--home", str(home.root)]) == 2
    assert "nothing to study" in capsys.readouterr().err
