from types import SimpleNamespace

import numpy as np
import pytest

from pragsum.enrichment import rewriting
from pragsum.enrichment.enriching import enrich
from pragsum.enrichment.retrieval import retrieve
from pragsum.enrichment.rewrite_check import fault_of
from pragsum.enrichment.similarity import Similarity
from tests.support.llm_server import prompt_of, scripted_server

SENTENCE = "Net debt fell from £9m to £4m in 2023."
SOURCE = "Net debt: borrowings less cash"
GOOD = "Net debt, which is borrowings less cash, fell from £9m to £4m in 2023."


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("£4m", "£5m"),
        ("£4m", "£4bn"),
        ("£4m", "$4m"),
        ("£4m", "-£4m"),
        ("£9m to £4m", "£4m to £9m"),
        (" in 2023", ""),
        ("2023", "2023, by 56%"),
        ("fell", "rose"),
        ("fell", "moved"),
        ("fell", "never fell"),
    ],
)
def test_a_rewrite_may_change_no_number_and_no_direction(old, new):
    assert fault_of(GOOD, SENTENCE, SOURCE, "en") is None
    assert fault_of(GOOD.replace("fell", "dropped"), SENTENCE, SOURCE, "en") is None
    assert fault_of(GOOD.replace(old, new), SENTENCE, SOURCE, "en")


def test_directions_are_known_in_other_languages():
    assert fault_of("Das EBIT sank.", "Das EBIT stieg.", "", "de") == "it changes a direction"
    assert fault_of("Τα κέρδη μειώθηκαν.", "Τα κέρδη αυξήθηκαν.", "", "el")


def test_fifty_are_drawn_five_corrected_and_the_best_is_kept(tmp_path):
    drafts = [GOOD.replace("which", f"which{' just' * n}") for n in range(1, 9)]
    drafts += [GOOD.replace("fell", "rose")] * 42

    def answer(request):
        return GOOD if "<draft>" in prompt_of(request) else drafts

    with scripted_server(answer) as server:
        plain, row = enrich(["We moved office.", SENTENCE], [], server.profile(tmp_path))

    assert (plain.enriched, plain.method) == ("We moved office.", None)
    assert (row.enriched, row.method, row.source) == (GOOD, "rewrite", "pragsum glossary: net debt")
    assert [request.get("n", 1) for request in server.requests] == [50, 1, 1, 1, 1, 1]


def test_a_sentence_whose_rewrites_are_all_refused_gets_a_note(tmp_path):
    with scripted_server([[GOOD.replace("£4m", "£3m"), SENTENCE] * 25]) as server:
        [row] = enrich([SENTENCE], [], server.profile(tmp_path))

    assert (row.enriched, row.method) == (f"{SENTENCE} [{SOURCE}]", "note")


def test_the_ideal_lies_a_step_towards_the_source_and_each_ablation_drops_its_part(
    tmp_path, monkeypatch
):
    near, moved, far = (GOOD.replace("which", word) for word in ("which", "that", "this"))
    angles = {SENTENCE: 0, SOURCE: 1.5, near: 0.01, moved: 0.13, far: 0.7}

    def embed(texts):
        return np.array([[np.cos(angles[text]), np.sin(angles[text])] for text in texts])

    def chosen(method, drafts):
        with scripted_server(
            lambda r: "No." if "<draft>" in prompt_of(r) else drafts * 50
        ) as server:
            profile = server.profile(tmp_path)
            [found] = retrieve([SENTENCE], [], profile)
            text = rewriting.rewrite(found, profile, method)
        return text, SOURCE in prompt_of(server.requests[0])

    embedder = SimpleNamespace(embed_queries=embed, is_static=False)
    monkeypatch.setattr(rewriting, "similarity_of", lambda _: Similarity(embedder, is_e5=True))

    assert chosen("refin", [far, near, moved]) == (moved, True)
    assert chosen("refin", [far]) == (None, True)
    assert chosen("no_move_towards", [far, near, moved]) == (near, True)
    assert chosen("no_post_retrieval", [far, near, moved]) == (far, True)
    assert chosen("no_retrieval", [far]) == (far, False)
