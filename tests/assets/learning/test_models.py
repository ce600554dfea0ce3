import shutil

import numpy as np

import pragsum
from pragsum.profile import Profile
from resources.planning.pipeline import open_pipeline
from resources.store import chunks, models, page_search, references, search
from tests.support.homes import configure, record, settle

OUTCOMES = "select task, details->>'outcome' from lineage where details ? 'learned' order by 1"


def test_retrieval_equals_a_brute_force_search(home):
    with open_pipeline(home) as pipeline:
        database, profile = pipeline.database, pipeline.profile()
        for row in page_search.searchable(database).reports:
            vectors = profile.embedder.embed(chunks.texts(database, row.report_id))
            query = profile.prototypes.for_language(row.language)
            similarity = vectors.astype("f2").astype("f8") @ query.astype("f2").astype("f8")
            stored = database.rows(
                "select position from retrieved_chunks where report_id = :id order by rank",
                id=row.report_id,
            )
            best = np.argsort(-similarity, kind="stable")[:10].tolist()
            assert [position for (position,) in stored] == best


def test_the_index_is_the_papers_and_serves_search_across_the_corpus(home):
    with open_pipeline(home) as pipeline:
        database, table = pipeline.database, pipeline.vectors()
        definitions = database.rows("select indexdef from pg_indexes where indexname ~ 'hnsw'")
        scans = "select sum(pg_stat_get_xact_numscans(oid)) from pg_class where relname ~ '_hnsw$'"
        [query] = pipeline.profile().embedder.embed(["supply chain disruption"])
        nearest = search.by_graphs(table, query, 10, None, breadth=16)
        assert nearest[:10] == search.by_scan(table, query, 10, None)
        assert database.scalar(scans) == len(definitions) == 32
    assert all("halfvec_ip_ops) WITH (m='18', ef_construction='240')" in d for (d,) in definitions)


def test_content_that_also_lies_in_the_test_split_is_never_trained_on(home):
    twin = sorted((home.root / "inbox").glob("*.txt"))[0]
    (home.root / "inbox" / "test" / "twin.txt").write_text(twin.read_text(), "utf-16")
    settle(home)
    with open_pipeline(home) as pipeline:
        usable = {row.report_id for row in references.examples(pipeline.database)}
    assert len(usable) == 15
    assert twin.stem not in usable
    assert not any(report_id.startswith("test/") for report_id in usable)
    # The demo's models learned from it before it was a test report.
    [(error,)] = record(home, "select error from lineage where task ^@ 'checks/'")
    assert "trained on the content of test/twin" in error


def test_paraphrases_keep_the_starter_and_the_first_usable_references_train(home, demo):
    for number, path in enumerate((home.root / "references").rglob("*.txt")):
        path.write_text(f"In my own words, firm number {number} had a year of ups and downs.")
    configure(home, "training.enabled = false")
    settle(home)
    configure(home, "ranker.epochs = 1")
    settle(home)
    assert all("paraphrases" in text and "starter" in text for _, text in record(home, OUTCOMES))
    report = sorted((home.root / "inbox").glob("*.txt"))[0]
    for method in ("ranked", "prototype"):
        own = pragsum.summarize(report, method=method, home=home.root)
        assert own == pragsum.summarize(report, method=method, words=400)

    shutil.copytree(demo.home.root / "references", home.root / "references", dirs_exist_ok=True)
    settle(home)
    assert all(text.startswith("Learned from 15 reports") for _, text in record(home, OUTCOMES))
    assert settle(home) == {}


def test_any_sentence_transformers_model_can_be_the_embedder(home):
    for path in sorted((home.root / "inbox").rglob("*.txt"))[6:]:
        path.write_text(f"Chair's statement\n\nThe year of {path.stem} was a quiet one.\n")
    configure(home, '[embedder]\nmodel = "sentence-transformers/all-MiniLM-L6-v2"\nmax_steps = 2')

    rebuilt = settle(home)

    assert "ranker" not in rebuilt
    with open_pipeline(home) as pipeline:
        table, profile = pipeline.vectors(), Profile.of_home(home.root, pipeline.settings)
        tables = "select tablename from pg_tables where tablename ~ '^vectors_[^_]+$'"
        assert pipeline.database.rows(tables) == [(table.name,)]
        assert pipeline.database.scalar(f"select vector_dims(embedding) from {table.name}") == 384
        tuned = models.decisions(pipeline.database, "embedder")[-1].model_id
        assert pipeline.models.card(tuned)["training"]["curve"][-1]["step"] == 2
    assert profile.prototypes.for_language("en").shape == (384,)
