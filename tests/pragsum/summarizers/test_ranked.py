import subprocess
import sys
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.model import Block, Document
from pragsum.outline import outline_of
from pragsum.profile import Profile
from pragsum.summarizers.ranked import summarize
from tests.pragsum.ranking import reports
from tests.pragsum.ranking.reports import document_of
from tests.pragsum.topics import reports as loss_maker


def text_of(document, words=1000):
    return "\n".join(passage.text for passage in summarize(document, Profile(), words))


def test_the_summary_is_the_highlights_and_the_letter_with_their_pages():
    passages = summarize(document_of(reports.ENGLISH), Profile(), 1000)
    assert {(passage.page, passage.section) for passage in passages} == {
        (3, "Highlights"),
        (4, "Chair's statement"),
        (5, "Chair's statement"),
    }
    assert "• Order book up 20% to £19.0m\n• Net cash" in passages[0].text
    assert passages[0].kinds[-1] == "list_item"


@pytest.mark.parametrize(
    "unwanted",
    ["Highlights 3", "may not come about", "43.1", "our audit", "Dear", "Yours", "Varga"],
)
def test_nothing_is_padded_with_contents_notices_tables_or_formalities(unwanted):
    assert unwanted not in text_of(document_of(reports.ENGLISH), 5000)


@pytest.mark.parametrize("words", [50, 150])
def test_a_short_summary_gives_the_result_the_dividend_and_the_outlook(words):
    text = text_of(document_of(reports.ENGLISH), words)
    assert all(line in text for line in (reports.RESULT, reports.DIVIDEND, reports.OUTLOOK))
    assert len(text.split()) <= words


@pytest.mark.parametrize("language", reports.OTHER_LANGUAGES)
@pytest.mark.parametrize("words", [60, 1000])
def test_in_other_languages_the_letter_is_chosen_and_not_the_overseers_report(language, words):
    document, essentials = reports.report_in(language)
    assert {passage.page for passage in summarize(document, Profile(), words)} == {2}
    assert all(line in text_of(document, words) for line in essentials)


def test_in_a_10_k_the_briefs_topics_stand_in_for_a_letter():
    document = reports.ten_k(reports.DISCUSSION)
    text = text_of(document, 300)
    assert {passage.page for passage in summarize(document, Profile(), 300)} >= {2, 4}
    assert "designs and sells ladders" in text
    assert "Net income was $7.0 million" in text
    assert "following table" not in text


def test_an_earlier_year_is_not_told_as_this_one():
    look_back = "When I came in 2025, we had lost our way. Revenue and profit were in decline."
    document = document_of(reports.ENGLISH.replace("## Dividend", f"{look_back}\n## Dividend"))
    for words in (50, 100, 150, 1000):
        text = text_of(document, words)
        assert "in decline" not in text or look_back in text


@pytest.mark.parametrize("words", [50, 80, 150, 1000])
def test_a_footnoted_figure_comes_with_its_footnote_or_not_at_all(words):
    starred = "• Revenue* up 30% to £52.0m\n* With our share of the whistle works"
    text = text_of(document_of(reports.ENGLISH.replace("2029\t2030\t2031", starred)), words)
    assert ("£52.0m" in text) == ("whistle works" in text)
    assert "£52.0m" in text or words < 1000
    assert len(text.split()) <= words


def test_an_investees_result_is_not_given_as_the_companys():
    holding = "TWK holds an equity interest in Estuary Kettles."
    own = "TWK had a net loss of $1.2 million, against a profit in 2030."
    news = "\n".join(f"Estuary opened shop {n} in town {n} for {n} buyers." for n in range(12))
    statement = "Share of income of the associate\t(1.1)\t0.4\nNet loss\t(1.2)\t0.3"
    text = text_of(
        document_of(
            f"{holding}\n# Chair's statement\nRevenue rose by 15% to $900 million.\n{own}\n{news}\n"
            f"---\n# Income statement\n{statement}"
        ),
        60,
    )
    assert holding in text
    assert own in text
    assert "$900 million" not in text


def test_a_heading_is_shown_once():
    text = reports.ENGLISH.replace("Chair's statement\n", "Our year\n").replace(
        "Dear shareholders,\n", ""
    )
    document = document_of(text.replace("## Board", "# Our year (continued)"))
    assert "Maren" in text_of(document)
    assert text_of(document).count("Our year") <= 1


def test_a_pull_quote_is_not_repeated():
    quoted = reports.ENGLISH.replace("Dear shareholders,", f"“{reports.RESULT}”")
    assert text_of(document_of(quoted)).count(reports.RESULT) == 1


def test_a_sentence_is_cited_to_the_page_where_it_starts():
    first, second = "We opened a second bakery in the spring.", "It sold more bread than the first."
    block = Block("paragraph", f"{first} {second}", 7, ((4, 8),))
    passages = summarize(Document((block,), "en"), Profile(), 100)
    assert [(passage.text, passage.page) for passage in passages] == [(first, 7), (second, 8)]


@pytest.mark.parametrize(
    ("note", "language"),
    [
        ("The club met twice. Its roof was mended in May. Fees stay as they were.", "en"),
        ("Seura kokoontui kahdesti. Katto korjattiin toukokuussa. Maksut pysyvät ennallaan.", "fi"),
        ("本年度收入增长。利润保持稳定。", None),
    ],
)
def test_a_short_note_comes_back_whole(note, language):
    assert text_of(document_of(note, language)) == note


def test_one_huge_paragraph_gives_whole_sentences():
    paragraph = " ".join(f"Branch {n} sold {n} lamps to {n} homes in town." for n in range(5000))
    text = text_of(document_of(paragraph), 200)
    assert 100 < len(text.split()) <= 200
    assert all(line.startswith("Branch") and line.endswith("town.") for line in text.split("\n"))


def test_accounts_alone_give_their_own_words_and_not_the_auditors():
    text = text_of(document_of(f"{reports.AUDIT}\n---\n{reports.NOTES}"))
    assert "makes and sells kettles" in text
    assert "audit" not in text


def test_a_bare_table_is_given_as_it_is():
    assert text_of(document_of("Revenue\t480\t431\nCosts\t400\t390")) == (
        "Revenue 480 431\nCosts 400 390"
    )


_LINES = st.sampled_from(reports.ENGLISH.splitlines()) | st.text("aB .:;?•*#1%£é\t", max_size=30)


@given(st.lists(_LINES, max_size=60), st.integers(50, 400), st.sampled_from(["en", "de", None]))
def test_any_report_gives_its_own_lines_in_order_and_within_the_limit(lines, words, language):
    blocks = document_of("\n".join(lines), language).blocks
    document = Document(tuple(block for block in blocks if block.text.strip()), language)
    passages = summarize(document, Profile(), words)
    assert bool(passages) == bool(document.blocks)
    assert sum(len(passage.text.split()) for passage in passages) <= words
    rest = " ".join(document.text.split())
    for passage in passages:
        assert len(passage.kinds) == len(passage.text.split("\n"))
        for line in passage.text.split("\n"):
            _, found, rest = rest.partition(" ".join(line.split()))
            assert found


def test_summarizing_does_not_import_torch():
    script = (
        "import sys; from pragsum.profile import Profile; from pragsum.summarizers import ranked;"
        "from pragsum.documents.model import *;"
        "assert ranked.summarize(Document((Block('paragraph', 'Sales rose.'),)), Profile(), 50);"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("form", ["typeset", "plain", "without a letter"])
@pytest.mark.parametrize("words", [50, 150, 1000])
def test_a_loss_that_the_letter_leaves_out_is_stated_with_its_cause(words, form):
    towns = (
        "".join(letters).title() for letters in product("bdglmt", "aeiou", "nrs", "aeiou", "ds")
    )
    shops = [f"The shop in {town} sold kettles to many homes in the town." for town in towns]
    far_on = "\n".join(["# Our shops", *shops, "# Corporate governance", *shops[:300]])
    notes = "\n".join(["---", "# Notes to the financial statements", *shops])
    text = loss_maker.REPORT.replace("# Financial review", far_on) + notes
    if form != "without a letter":
        text = text.replace("Dear shareholders,", f"Dear shareholders,\n{' '.join(shops[:60])}")
    document = loss_maker.report(text)
    if form == "plain":
        plain = (Block(block.kind, block.text) for block in document.blocks)
        document = replace(document, blocks=tuple(plain))
    assert outline_of(document).has_letter == (form != "without a letter")
    assert f"{loss_maker.LOSS} {loss_maker.CAUSE}" in " ".join(text_of(document, words).split())
