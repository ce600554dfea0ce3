from tests.support.homes import configure, record, settle
from tests.support.llm_server import Refusal, scripted_server

CURRENT = """
    select preset, method, is_default from summaries
    where replaced_at is null and report_id = :id order by method
"""
NEWS = """\
The harbor at Wexcombe reopened on Monday after three weeks of repairs to its sea wall.
Engineers replaced ninety meters of stone that the January storm had torn away.
The council paid for the work from its reserves, and hopes that the county will repay half.
Fishing crews, who had been landing their catch twelve miles away, returned the same morning.
The ferry to the islands will run again from next week, weather permitting.
"""


def test_a_folder_has_its_own_preset_and_a_method_that_is_dropped_goes_to_the_history(home):
    (home.root / "inbox" / "press").mkdir()
    (home.root / "inbox" / "press" / "harbor.txt").write_text(NEWS)
    configure(home, 'summaries.presets = {press = "snippet"}\nsummaries.methods = ["lexrank"]')
    settle(home)

    made = record(home, CURRENT, id="press/harbor")
    assert {preset for preset, _, _ in made} == {"snippet"}
    assert [method for _, method, is_default in made if is_default] == ["opening"]
    assert record(
        home, "select max(length(text)) <= 160 from summaries where preset = 'snippet'"
    ) == [(True,)]
    assert "Key figure" not in home.summary_file("press/harbor").read_text()
    assert record(
        home, "select count(*) from summaries where preset = 'report' and method = 'lexrank'"
    ) == [(25,)]

    configure(home, "")
    settle(home)

    assert record(home, CURRENT, id="press/harbor") == [
        ("report", "lead", False),
        ("report", "prototype", False),
        ("report", "ranked", True),
    ]
    assert record(
        home, "select count(*) = count(replaced_at) from summaries where method = 'lexrank'"
    ) == [(True,)]
    assert settle(home) == {}


def test_where_the_llm_fails_the_extractive_summary_stays_the_default(home, monkeypatch):
    before = {path: path.read_text() for path in home.summaries.rglob("*.md")}
    configure(home, 'summaries.method = "abstractive"')
    with scripted_server(lambda request: Refusal(401)) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        settle(home)

    assert {path: path.read_text() for path in home.summaries.rglob("*.md")} == before
    assert record(home, "select method, count(*) from summaries where is_default group by 1") == [
        ("ranked", 25)
    ]
    assert record(home, "select count(*) from task_failures") == [(25,)]
