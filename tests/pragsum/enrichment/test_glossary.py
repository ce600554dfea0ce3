import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.enrichment import terms_in
from pragsum.enrichment.enriching import enrich
from pragsum.enrichment.glossary import glossary_files, shipped_entries
from pragsum.enrichment.terms import words_of
from pragsum.profile import Profile


def terms(text, language="en"):
    return [each.term for each in terms_in(text, language, Profile())]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("EBITDA rose, and EPS with it.", ["EBITDA", "earnings per share"]),
        ("Free cash flow funded the Amortization.", ["free cash flow", "amortisation"]),
        (
            "Like for like sales met our KPIs at both JVs.",
            ["like-for-like", "KPI", "joint venture"],
        ),
        ("Our subsidiaries made operating losses.", ["subsidiary", "operating loss"]),
        ("We made a provision of £3m.", ["provision"]),
        ("Margins held, and PAT doubled.", ["margin", "net profit"]),
        ("We renewed our IT systems after joining AIM.", ["IT", "AIM"]),
        ("Net cash flow was steady.", ["cash flow"]),
        ("The provision of school meals is of great interest to us.", []),
        ("We won the vote by a wide margin.", []),
        ("Pat said that it is our aim.", []),
        ("OUR AIM IS TO GET IT RIGHT.", []),
        ("Staff turnover fell, and waste disposal is cheaper.", []),
        ("We will leverage our brand, and that is paying dividends.", []),
        ("Proton beam therapy (PBT) is new. We opened a PBT clinic.", []),
        ("Profit before tax (PBT) rose. PBT will rise again.", ["profit before tax"]),
        ("Proton beam therapy \u0301 (PBT) is new. PBT lifted EBITDA.", ["EBITDA"]),
        ("It was hard, operating. Profit came later.", []),
    ],
)
def test_a_term_is_found_once_and_only_in_its_financial_sense(sentence, expected):
    assert terms(sentence) == expected


def test_each_language_is_explained_in_itself_and_false_friends_are_left_alone():
    sentences = [
        "Die Provision für unsere Vertreter ist in diesem Jahr gestiegen.",
        "Das EBITDA des Konzerns ist in diesem Jahr deutlich gestiegen.",
        "Ο ΚΥΚΛΟΣ ΕΡΓΑΣΙΩΝ της εταιρείας αυξήθηκε φέτος σημαντικά.",
        "The group's EBITDA was higher than in the year before.",
    ]
    notes = [row.enriched.removeprefix(row.sentence) for row in enrich(sentences, [], Profile())]

    assert notes == [
        "",
        " [EBITDA: Ergebnis vor Zinsen, Steuern und Abschreibungen]",
        " [ΚΥΚΛΟΣ ΕΡΓΑΣΙΩΝ: το σύνολο των πωλήσεων]",
        " [EBITDA: earnings before interest, tax, depreciation and amortisation]",
    ]
    assert terms("De bond heeft 3 leden.", "nl") == []


def test_the_glossaries_are_sound():
    assert len(shipped_entries("en")) > 300
    for path in glossary_files():
        owners = {}
        for entry in shipped_entries(path.parent.name):
            re.compile(f"{entry.needs}|{entry.unless}")
            for name in (*entry.names, *entry.abbreviations):
                assert owners.setdefault(tuple(words_of(name)), entry) is entry, name
            if not entry.needs:
                assert entry.term in terms(f"• {entry.term} •", path.parent.name)


@given(st.lists(st.text() | st.sampled_from(["EBITDA", "net debt", "(PBT)", "@", "margin"])))
def test_a_note_leaves_the_sentence_as_it_was(words):
    [row] = enrich([" ".join(words)], [], Profile())

    assert row.enriched.startswith(row.sentence)
    assert (row.enriched == row.sentence) == (row.source is None)
