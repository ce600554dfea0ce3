import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from pragsum.errors import UnreadableError
from pragsum.metrics.ratings.correlation import (
    Agreement,
    by_document,
    by_system,
    correlate,
    rank_correlations,
)
from pragsum.metrics.ratings.datasets import assemble
from pragsum.metrics.ratings.reading import parse_ratings

DOCUMENTS, SYSTEMS = np.repeat(np.arange(30), 8), np.tile(np.arange(8), 30)


def lines(*records):
    return "\n".join(map(json.dumps, records)).encode()


@given(st.lists(st.tuples(st.integers(1, 5), st.integers(1, 5)), min_size=1, max_size=12))
def test_both_correlations_equal_scipys_with_ties(pairs):
    first, second = np.array(pairs, float).T
    found = rank_correlations(first, second)
    if len(set(first)) == 1 or len(set(second)) == 1:
        assert np.isnan(found).all()
    else:
        expected = stats.spearmanr(first, second)[0], stats.kendalltau(first, second)[0]
        assert found == pytest.approx(expected, abs=1e-12)


def test_a_metric_that_only_tells_documents_apart_earns_nothing_at_either_level():
    generator = np.random.default_rng(1)
    noise = generator.normal(size=(len(DOCUMENTS), 2))
    for agree in (by_document, by_system):
        idle = agree(noise + 10 * DOCUMENTS[:, None], DOCUMENTS, SYSTEMS)
        assert idle.spearman_low < 0 < idle.spearman_high
        sound = agree(noise + SYSTEMS[:, None], DOCUMENTS, SYSTEMS)
        assert 0.7 < sound.spearman_low <= sound.spearman <= sound.spearman_high <= 1
        assert (sound.documents, sound.systems, sound.summaries) == (30, 8, 240)
        constant = agree(noise * [0, 1], DOCUMENTS, SYSTEMS)
        assert constant.spearman is None
        assert constant.reason


def test_every_shape_of_a_ratings_file_reads_alike():
    row = {"doc_id": 7, "system": "a", "summary": "Café shut."}
    shapes = {
        "flat.jsonl": lines(
            row | {"Fluency": 4.5, "rater_id": 1}, row | {"fluency": 3, "round": 2}
        ),
        "nested.json": json.dumps(
            [row | {"size": 9, "ratings": {"Fluency": [4.5, 3, None]}}]
        ).encode(),
        "saved.csv": "Ratings\r\nDoc ID;Method;Summary;Fluency;Comment\r\n"
        "7;a;Café shut.;4,5;2\r\n\r\n7;a;;3;\r\n7;a;;n/a;".encode("cp1252"),
        "long.tsv": "report_id\tmethod\tsummary\tquestion\trating\n"
        "7\ta\tCafé shut.\tfluency\t4.5\n7\ta\tCafé shut.\tfluency\t3".encode("utf-16"),
    }
    for name, data in shapes.items():
        [rated] = parse_ratings(data, name.partition(".")[2]).rated
        assert (rated.document, rated.summary, rated.ratings) == (
            "7",
            "Café shut.",
            {"fluency": [4.5, 3]},
        ), name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("doc_id,system,summary,fluency\n1,a,x,4\n1,b,y,4\n1,c,z,fuor", "row 4: fluency is 'fuor'"),
        ("doc_id,system,summary,fluency\n1,a,x,4\n1,a,y,4", "another summary"),
        ("doc_id,system,summary,fluency\n,a,x,4", "row 2 has no doc_id"),
        ("doc_id,summary,fluency\n1,x,4", "no column is named system"),
        ("doc_id,system,summary\n1,a,x", "holds no ratings"),
        ("item,document,summary,Q1\nbcd,a.txt,x,4", "ratings import"),
        ('{"doc_id": 1}\n{"doc_id": ', "line 2 is not valid JSON"),
    ],
)
def test_a_faulty_ratings_file_is_refused_with_the_cause(text, message):
    with pytest.raises(UnreadableError, match=message):
        parse_ratings(text.encode(), ".jsonl" if text[0] == "{" else ".csv")


def test_sources_and_other_raters_join_the_data_set_that_they_are_named_after():
    key = {"doc_id": "d", "system": "a"}
    files = {
        "news.jsonl": lines(key | {"summary": "Shut.", "fluency": 4}),
        "news_sources.jsonl": lines({"doc_id": "d", "text": "It shut.", "reference": "Closed."}),
        "news_robot.jsonl": lines(key | {"fluency": 5, "bleu": 0.3}),
        "stray.jsonl": lines({"doc_id": "other", "system": "a", "fluency": 1}),
    }
    [news], orphans = assemble({k: parse_ratings(v, ".jsonl") for k, v in files.items()}, [], [])
    assert (news.name, news.sources["d"].references, orphans) == (
        "news",
        ("Closed.",),
        ["stray.jsonl"],
    )
    assert news.items[0].scores == {("robot", "fluency"): 5, "robot bleu": 0.3}


def test_gpt4s_stored_ratings_reach_their_published_correlations(shared_data):
    paths = (shared_data / "judge").glob("summeval*")
    files = {path.name: parse_ratings(path.read_bytes(), path.suffix) for path in paths}
    [summeval], _ = assemble(files, [], [])
    found = {row[:3]: Agreement(*row[3:]).spearman for row in correlate(summeval, [])}
    assert found["coherence", "gpt4", "document"] == pytest.approx(0.45, abs=0.01)
    assert found["fluency", "gpt4", "document"] == pytest.approx(0.54, abs=0.01)
