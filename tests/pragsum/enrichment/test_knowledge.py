import json
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from pragsum.enrichment import folder_index, retrieval
from pragsum.enrichment.enriching import enrich
from pragsum.enrichment.entries import Entry, Hit
from pragsum.enrichment.propositions import by_rule, propositions_of
from pragsum.enrichment.reading import parse_knowledge
from pragsum.enrichment.sentence_files import parse_sentences
from pragsum.enrichment.similarity import Similarity, similarity_of
from pragsum.enrichment.terms import TermIndex
from pragsum.errors import UnreadableError
from pragsum.profile import Profile
from pragsum.settings import Settings
from tests.support.llm_server import scripted_server

TERMS = {
    "Berth yield (BY)": "the fees that a berth earns in a night",
    "float": "the money that sailors have prepaid",
}
LATE_FEE = "Harbours charge a fee whenever a ship stays in port for longer than was agreed."


def pdf_of(lines):
    canvas = Canvas(buffer := BytesIO())
    for number, line in enumerate(lines):
        canvas.drawString(72, 720 - 40 * number, line)
    canvas.save()
    return buffer.getvalue()


def joined(form, head="", encoding="utf-8"):
    return (head + "".join(form.format(*pair) for pair in TERMS.items())).encode(encoding)


@pytest.mark.parametrize(
    ("suffix", "data"),
    [
        (".csv", joined("{},{}\n", "term,definition\n")),
        (".CSV", joined("{};{}\r\n;\r\n", "Our words;\r\nBegriff;Meaning\r\n", "utf-16")),
        (".tsv", joined("{}\t{}\n")),
        (".jsonl", joined('{{"Term": "{}", "definition": "{}", "synonyms": null}}\n\n')),
        (".txt", joined("{}: {}\n", "Glossary\n\n")),
        (".txt", joined("- {} – {}.\r\n", encoding="cp1252")),
        (".txt", joined("{}\n{}.\n\n")),
        (".csv", joined("{},{},sea\n", "Glossary Term,Plain English Definition,Category\n")),
        (".csv", joined("{},{}\n", "Key,Value\n")),
        (".txt", joined("{}:{}\n")),
        (".txt", joined("{}\n{}\n\n", "Glossary\n\n")),
        (".md", joined("**{}**: {}\n", "# Glossary\n")),
        (".md", joined("| {} | {} |\n", "| Term | Definition |\n|---|---|\n")),
        (".md", joined("## {}\n\n{}.\n\n")),
        (".pdf", pdf_of(f"{term}: {text}." for term, text in TERMS.items())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_glossary_reads_the_same_however_it_was_saved(suffix, data):
    entries = parse_knowledge(data, suffix)

    assert [(e.names, e.abbreviations, e.text.rstrip(".")) for e in entries] == [
        (("Berth yield",), ("BY",), TERMS["Berth yield (BY)"]),
        (("float",), (), TERMS["float"]),
    ]


def test_prose_gives_definitions_and_passages_whose_propositions_stand_alone():
    text = (
        "A mooring bond is a deposit that a skipper leaves. It is returned in the spring; "
        f"the harbour keeps any interest. {LATE_FEE} This is the harbour's own view."
    )
    bond, passage = parse_knowledge(text.encode(), ".txt")

    assert by_rule(bond) == [
        "A mooring bond is a deposit that a skipper leaves.",
        "mooring bond is returned in the spring",
        "mooring bond: the harbour keeps any interest.",
    ]
    assert (passage.term, by_rule(passage)) == ("", [f"{LATE_FEE} This is the harbour's own view."])


def test_a_column_of_text_is_read_as_prose_and_a_slash_parts_two_names():
    [entry] = parse_knowledge(b"id,text\n1,The zorb rate is the share of empty berths.\n", ".csv")
    assert entry.names == ("zorb rate",)
    [entry] = parse_knowledge(b'{"term": "x"}\n{"term": "Price / zorb", "text": "a fee"}', ".jsonl")
    assert entry.names == ("Price / zorb",)


def test_a_named_llm_splits_knowledge_and_the_rule_takes_what_it_cannot(tmp_path):
    entries = [Entry("float", "prepaid money"), Entry("berth", "a place for a boat")]
    with scripted_server(["Here they are:\n1. The float is prepaid money.", "No."]) as server:
        llm = {"url": server.url, "model": "scripted"}
        settings = Settings.model_validate({"llm": llm, "enrichment": {"propositions": "llm"}})
        found = propositions_of(entries, Profile(home=tmp_path, given_settings=settings))

    assert found == [["The float is prepaid money."], ["berth: a place for a boat"]]


def test_a_dictionary_is_not_trusted_with_everyday_words_and_its_references_are_followed():
    rows = [f"filler number {n},a thing" for n in range(300)]
    rows += ["LEAD,an underwriter", "offer,a price", "margin,collateral", "contango,a rising curve"]
    rows += ["Free cash to firm,cash for all investors", "FCTF,See FREE CASH TO FIRM."]
    entries = parse_knowledge("\n".join(["term,definition", *rows]).encode(), ".csv")[300:]

    assert [(each.names, each.abbreviations) for each in entries] == [
        ((), ("LEAD",)),
        ((), ()),
        ((), ()),
        (("contango",), ()),
        (("Free cash to firm", "FCTF"), ()),
    ]


def test_a_folder_wins_over_the_glossary_and_is_indexed_once(tmp_path, monkeypatch):
    folder, profile = tmp_path / "knowledge", Profile(home=tmp_path)
    folder.mkdir()
    (folder / "terms.csv").write_text("term,definition\nEBITDA,our own measure\n")
    (folder / "notes.txt").write_text(LATE_FEE)
    (folder / "LICENSE.txt").write_text("EBITDA: not a definition")
    (folder / "broken.jsonl").write_text('{"term": "x"')
    sentences = [
        "EBITDA rose and net debt fell.",
        "Our ship waited in port beyond the agreed time, so we paid a charge.",
        "The new canteen opened in March.",
    ]

    knowledge, faults = folder_index.open_folder(folder, profile)
    assert list(faults) == ["broken.jsonl"]
    assert "line 1" in faults["broken.jsonl"]
    assert [row.source for row in enrich(sentences, knowledge, profile)] == [
        "terms.csv: EBITDA; pragsum glossary: net debt",
        f"notes.txt: {LATE_FEE[:-1]}",
        None,
    ]

    (folder / "broken.jsonl").write_text(json.dumps({"term": "canteen", "text": "where we eat"}))
    folder_index.open_folder(folder, profile)
    monkeypatch.setattr(folder_index, "_index", None)
    knowledge, faults = folder_index.open_folder(folder, profile)
    [row] = enrich(sentences[2:], knowledge, profile)
    assert (row.enriched, faults) == (f"{sentences[2]} [canteen: where we eat]", {})


@pytest.mark.parametrize(
    ("near", "proposition", "source", "is_used"),
    [
        (0.81, 0.71, 0.85, True),
        (0.79, 0.71, 0.85, False),
        (0.81, 0.69, 0.85, False),
        (0.81, 0.71, 0.83, False),
        (0.81, 0.71, 0.96, False),
    ],
)
def test_a_source_must_keep_to_all_four_limits(monkeypatch, near, proposition, source, is_used):
    sentence = "The ships came in late."
    cosines = {sentence: 1, "proposition": proposition, "source": source}

    def embed(texts):
        return np.array([[cosines[text], (1 - cosines[text] ** 2) ** 0.5] for text in texts])

    def nearest(_, limit):
        return [[Hit(near, "proposition", Entry("", "source"))] * (near > limit)]

    embedder = SimpleNamespace(embed_queries=embed, is_static=False)
    monkeypatch.setattr(retrieval, "similarity_of", lambda _: Similarity(embedder, is_e5=True))
    knowledge = retrieval.Knowledge(TermIndex.of(()), nearest)

    assert bool(retrieval.retrieve([sentence], [knowledge], Profile())[0].found) == is_used


def test_another_embedder_gets_limits_on_its_own_scale():
    similarity = similarity_of(Profile())

    assert similarity.limit(1) == 1
    assert similarity.limit(0.84) == pytest.approx(similarity.unrelated)
    assert 0.3 < similarity.limit(0.7) < similarity.limit(0.8) < 0.8


def test_lines_stay_rows_and_wrapped_text_is_joined():
    listed = b"Sales up 5%\r\nSales up 5%\r\n\r\nDebt fell. Cash rose.\r\n"
    assert parse_sentences(listed, ".txt") == [*["Sales up 5%"] * 2, "Debt fell.", "Cash rose."]
    wrapped = b"The harbour had a good year, in which its net\ndebt fell to a very low level.\n"
    for suffix in (".txt", ".text"):
        assert parse_sentences(wrapped, suffix) == [" ".join(wrapped.decode().split())]
    assert len(parse_sentences(b"Debt fell\nEBITDA rose 5%\neBay sales fell", ".txt")) == 3
    assert parse_sentences(b"id;Text\n1;One. Two.\n", ".csv") == ["One. Two."]


@given(
    st.binary() | st.text('ab :,\t\n"{}(). ').map(str.encode),
    st.sampled_from([".csv", ".txt", ".jsonl"]),
)
def test_any_file_gives_knowledge_or_says_why_not(data, suffix):
    try:
        entries = parse_knowledge(data, suffix)
    except UnreadableError as error:
        assert str(error)
    else:
        assert entries
        assert all(map(by_rule, entries))
