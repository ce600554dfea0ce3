from pathlib import Path

from huggingface_hub import hf_hub_download

from assets.graph import planner_for
from pragsum.checking.entailment import find_model
from pragsum.llm import ledger
from pragsum.llm.examples import saved_examples
from pragsum.settings import Settings
from resources.operations.llm_estimate import estimate_run
from resources.planning.pipeline import open_pipeline
from resources.store.lineage import TRANSIENT
from tests.support.homes import configure, record, settle
from tests.support.llm_server import quoting, scripted_server


def estimate(home):
    with open_pipeline(home) as pipeline:
        return estimate_run(planner_for(pipeline), planner_for(pipeline).plan())


def test_a_budget_stops_a_run_and_the_next_goes_on_with_every_call_entered_once(home):
    with scripted_server(quoting) as server:
        named = f'summaries.method = "abstractive:shots=2"\n[llm]\nurl = "{server.url}"\n'
        configure(home, f'{named}model = "scripted"\ninput_price = 1.0\ntoken_budget = 20000')
        [(reports,)] = record(home, "select count(*) from reports")
        assert estimate(home).calls >= reports
        assert not server.requests

        settle(home)
        [(used, sent)] = record(
            home, "select sum(prompt_tokens + completion_tokens), count(run_id) from llm_calls"
        )
        assert 10_000 < used <= 20_000
        assert 0 < sent == len(server.requests) < reports
        assert len(list(home.summaries.rglob("*.md"))) == reports

        # As a crash leaves them: a call that never ended, and one that is in the record already.
        [(known,)] = record(home, "select min(call_id) from llm_calls")
        for call_id in (known, "cut-short"):
            ledger.enter(home.root, ledger.Call(call_id, "2024-01-01", None, None, "summary", "m"))
        configure(home, f'{named}model = "scripted"')
        settle(home)
        assert settle(home) == {}
        assert estimate(home).calls == 0

    outcomes = dict(record(home, "select outcome, count(*) from llm_calls group by outcome"))
    assert outcomes == {"ok": len(server.requests) - 2, "refused": 2, "interrupted": 1}
    defaults = dict(
        record(
            home, "select report_id, method from summaries where is_default and replaced_at is null"
        )
    )
    assert defaults.pop("test/kestrelby_instruments_2024") == "ranked"
    [method] = set(defaults.values())
    assert method.startswith("abstractive:scripted-2shot-")
    splits = dict(record(home, "select report_id, split from reports"))
    assert {splits[example.report_id] for example in saved_examples(home.root)} == {"train"}


def test_a_summary_made_without_the_checks_model_is_checked_once_that_is_there(home):
    def reworded(request):
        reply = quoting(request)
        return f"Overall, {reply.partition('. ')[0].rstrip('.')}." if "." in reply else reply

    def waiting():
        query = "select count(*) from lineage where task like 'summaries/%' and inputs ? '{}'"
        return record(home, query.format(TRANSIENT))[0][0]

    name = Settings().check.model
    assert not find_model(name, None, "en")[1]
    with scripted_server(reworded) as server:
        named = 'summaries.method = "abstractive:rewrite=false"\ncheck.model = "no/such/model"'
        configure(home, f'{named}\n[llm]\nurl = "{server.url}"\nmodel = "scripted"')
        settle(home)
        assert waiting()

        folder = home.root / "no/such/model"
        folder.parent.mkdir(parents=True)
        folder.symlink_to(Path(hf_hub_download(name, "config.json", local_files_only=True)).parent)
        assert settle(home)["summaries"]
        assert not waiting()
        assert settle(home) == {}
