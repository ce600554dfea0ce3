import pragsum
from tests.support import homes
from tests.support.homes import ask, json_lines, record, settle

REPORT = "pdf/tarnwell_cycles_2024"


def test_a_home_has_what_the_commands_give_for_the_file(demo):
    file, own = demo.home.root / "inbox" / f"{REPORT}.pdf", f"where report_id = '{REPORT}'"
    passages = [(one.topic, one.page, one.text) for one in pragsum.brief(file).passages]
    query = f"select topic, page, text from brief_passages {own} order by position"
    assert ask(demo.home, query) == passages
    lines = ask(demo.home, f"select label, year, value, is_proved, page from statement_lines {own}")
    rows = pragsum.statements(file).rows()
    assert set(lines) == {(row.label, row.year, row.value, row.is_proved, row.page) for row in rows}
    assert "Parcelwick, our largest customer" in demo.home.brief_file(REPORT).read_text()
    assert "New warning for Tarnwell Cycles plc, 2024: Loan covenant" in demo.stderr
    [trace] = json_lines(homes.pragsum("trace", REPORT, "--json", "--home", demo.home.root))
    assert trace["brief"]["file"] == str(demo.home.brief_file(REPORT))
    assert [one["text"] for one in trace["brief"]["passages"]] == [text for *_, text in passages]


def test_a_new_topic_reaches_the_briefs_and_an_edited_file_is_kept(home):
    file = home.brief_file(REPORT)
    file.write_text(file.read_text() + "Ask about the recall.")
    (home.root / "topics").mkdir(exist_ok=True)
    (home.root / "topics" / "currencies.txt").write_text(
        "A weaker pound against the dollar raises our costs.\n"
        "We hedge our exposure to exchange rates with forward contracts.\n"
    )

    changed = settle(home)

    assert changed["briefs"]
    assert "summaries" not in changed
    assert "## Currencies" in file.read_text()
    assert file.with_suffix(".kept.md").read_text().endswith("Ask about the recall.")
    assert record(home, "select 1 from brief_passages where topic = 'currencies'")
