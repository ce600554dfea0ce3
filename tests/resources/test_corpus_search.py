import json
from operator import attrgetter

import numpy as np
import pytest

import pragsum
from assets.graph import GRAPH
from orchestration.cli import main
from orchestration.launch import launch
from pragsum.questions.collection import Lookup
from pragsum.questions.indexing import phrase_keys
from pragsum.settings.learning import Index
from resources.planning.pipeline import open_pipeline
from resources.store import chunks, page_search, reports, search
from resources.store.graphs import update_graphs
from resources.store.vectors import VectorTable
from tests.pragsum.documents.pdf.drawing import FERRIES, HARBOR, OUTLOOK, Drawing, wrap
from tests.support.homes import ask, record, settle


@pytest.fixture
def find(home, capsys):
    def find(*arguments):
        capsys.readouterr()
        assert main(["search", *arguments, "--json", "--home", str(home.root)]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return find


def test_phrases_come_first_with_their_pages_and_filters_give_enough_rows(home, find, capsys):
    drawing = Drawing()
    for page, paragraphs in enumerate([[HARBOR, OUTLOOK], ["Zwolmira Quay opened. " + FERRIES]]):
        if page:
            drawing.next_page()
        y = drawing.lines(60, 80, [("Chair's statement", "Ferries")[page]], size=18)
        for paragraph in paragraphs:
            y = drawing.lines(60, y, wrap(paragraph, 400))
    (home.root / "inbox" / "port.pdf").write_bytes(drawing.data())
    settle(home)

    # As a run does, this holds the home.
    with open_pipeline(home):
        first, *others = find("ZWÖLMIRA", "quay")
        assert (first["report_id"], first["match"]) == ("port", "phrase")
        assert (first["pages"], first["section"]) == ([2], "Ferries")
        assert first["snippet"].startswith("**Zwolmira Quay** opened.")
        assert [hit["match"] for hit in others] == ["meaning"] * 9
        assert [hit["match"] for hit in find("quay Zwolmira", "--by", "words")] == ["words"]
        assert len(find("'; drop table chunks; -- :k %s \\", "--limit", "500")) > 200

        greek = find("supply chain", "--language", "EL", "--limit", "5")
        assert [hit["language"] for hit in greek] == ["el"] * 5
        own = find("dividend", "--company", "larkhollow", "--year", "2023", "--limit", "7")
        assert [hit["report_id"] for hit in own] == ["larkhollow_foods_2023"] * 7
        assert find("dividend", "--company", "larkhollow", "--year", "1990") == []
        assert main(["search", "zwolmira", "--limit", "1", "--home", str(home.root)]) == 0
        assert "page 2 · Ferries (has the phrase)" in capsys.readouterr().out
    for wrong in (["?!"], ["milk", "--limit", "0"], ["milk", "--home", str(home.root / "no")]):
        assert main(["search", "--home", str(home.root), *wrong]) == 2


def test_a_question_finds_its_report_and_its_figure_from_python_as_from_the_command(home, find):
    question = "What was Tarnwell's revenue in FY2023?"
    results = pragsum.search(question, home=home.root, limit=3)
    assert results.notes == [
        "Searched the reports of Tarnwell Cycles plc for 2023, going by the question."
    ]
    assert {hit.report_id for hit in results} == {"pdf/tarnwell_cycles_2023"}
    [answer] = results[0].answers
    read = pragsum.statements(home.root / "inbox" / "pdf" / "tarnwell_cycles_2023.pdf")
    assert (answer.value, results[0].page) == attrgetter("value", "page")(read.figures["revenue"])
    assert [hit["snippet"] for hit in find(question, "--limit", "3")] == [
        hit.snippet for hit in results
    ]

    [audited] = find("who is the auditor", "--report", "pdf/tarnwell_cycles_2024", "--limit", "1")
    assert audited["answers"][0]["value"] in audited["text"]
    [(companies,)] = ask(home, "select count(*) from companies")
    best = find("outlook", "--per-company")
    assert len({hit["company"] for hit in best}) == len(best) == companies
    with pytest.raises(pragsum.PragsumError, match="No readable report has the id 'nobody'"):
        pragsum.search("milk", home=home.root, report="nobody")


def test_a_lookup_finds_a_phrase_in_whichever_tier_its_page_is(home):
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        [english, *_] = [r for r in page_search.searchable(database).reports if r.language == "en"]
        page = max(page_search.of_reports(database, [english.report_id]), key=lambda p: p.end)
        phrase = tuple(memoryview(page.terms).cast("i")[:12])
        lookups = [Lookup(phrase_keys(phrase, "en"), 500, phrase)]
        for draw in (0, 1, 9, 10, 99):
            database.execute("update page_terms set draw = :draw", draw=draw)
            for ids, are_few in (
                (None, False),
                ([page.report_id], False),
                ([page.report_id], True),
            ):
                assert page_search.look_up(database, lookups, ids, are_few=are_few).count(page) == 1
        assert page_search.look_up(database, lookups, ["nobody"], are_few=False) == []


def test_a_company_is_found_under_a_new_name_at_once(home):
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        for name in ("Zwolmira Ltd", "Quaywick Ltd"):
            database.execute("update reports set company = :name", name=name)
            database.commit()
            assert {each.company for each in page_search.searchable(database).reports} == {name}


def test_the_published_pages_hold_all_of_each_reports_text(home):
    pages = "select report_id, string_agg(text, ' ' order by position) from report_pages group by 1"
    published = {report_id: text.split() for report_id, text in ask(home, pages)}
    stored = record(home, "select report_id, text from documents")
    assert published == {report_id: text.split() for report_id, text in stored}


def test_a_home_whose_pages_are_not_indexed_yet_is_searched_all_the_same(home):
    def found():
        return pragsum.search("Larkhollow dividend 2023", home=home.root)

    before = found()
    with open_pipeline(home) as pipeline:
        pipeline.database.execute("truncate indexed_reports, report_pages, page_terms")
        pipeline.database.commit()
    assert found() == before
    assert "until `pragsum run` has finished" in found().notes[-1]
    assert len(pragsum.search("supply chain", home=home.root)) == 10


def test_search_stays_right_through_runs_that_end_half_way(home, find):
    before = find("milk", "--by", "meaning")
    with open_pipeline(home) as pipeline:
        # Another embedder's vectors are being made, and a graph is being built anew.
        database, other = pipeline.database, VectorTable(pipeline.database, "embedder-00")
        other.create(2)
        report_id = before[0]["report_id"]
        vectors = np.ones((len(chunks.spans(database, report_id)), 2), np.float32)
        other.save(report_id, vectors, indexed=True)
        database.execute(f"drop index {pipeline.vectors().name}_3_hnsw")
        database.execute(f"update {pipeline.vectors().name} set indexed = position % 2 = 0")
        database.commit()
        assert find("milk", "--by", "meaning") == before

        # The report is replaced, and has not been embedded yet.
        (home.root / "inbox" / f"{report_id}.txt").write_text("We no longer sell milk at all.\n")
        assert not launch(pipeline, {"chunks", *GRAPH.ancestors_of("chunks")}).faults
        after = find("milk")
        assert len(after) == 10
        assert report_id not in {hit["report_id"] for hit in after}
    settle(home)
    assert find("no longer sell milk")[0]["text"] == "We no longer sell milk at all."
    assert len(record(home, "select * from vector_tables")) == 1


def test_graphs_find_the_nearest_and_grow_without_a_new_build(home):
    random = np.random.default_rng(0)
    with open_pipeline(home) as pipeline:
        database, table = pipeline.database, VectorTable(pipeline.database, "embedder-00")
        table.create(8)
        ids = sorted(reports.ids(database))
        fill = f"""
            insert into {table.name}
            select report_id, at, 0, 1, text_hash, l2_normalize(array(
                select random() - 0.5 + 0 * at from generate_series(1, 8) where report_id <> ''
            )::halfvec), false
            from reports, generate_series(cast(:first as integer), cast(:last as integer)) as at
        """
        database.execute("select setseed(0)")
        database.execute(fill, first=1, last=300)
        assert update_graphs(table, Index()) == len(ids) * 300
        database.execute(fill, first=301, last=310)
        assert update_graphs(table, Index()) == len(ids) * 10
        assert update_graphs(table, Index()) == 0

        for among in (None, ids[:7], ids[:1]):
            for query in random.normal(size=(5, 8)).astype(np.float32):
                exact = search.by_scan(table, query, 50, among)
                found = search.by_meaning(table, query, 50, among)[:50]
                assert len(found) == 50
                assert len(set(found) & set(exact)) >= 48
                near = search.near_enough(table, query, 50, among)[:50]
                assert len(near) == 50
                assert len(set(near) & set(exact)) >= 45
