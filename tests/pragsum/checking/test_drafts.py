import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.checking.drafts import blocks_of_text, draft_sentences
from pragsum.checking.word_lists import word_lists_of

SENTENCES = ["Revenue rose 5% to £48.3m.", "The company opened a depot in Hull."]
ONE, TWO = SENTENCES


def sentences(text):
    return list(draft_sentences(blocks_of_text(text), word_lists_of("en")))


@pytest.mark.parametrize(
    "text",
    [
        f"{ONE} {TWO}",
        f"\ufeff{ONE}\r\n{TWO}\r\n",
        f"{ONE} The company opened\na depot in Hull.",
        f"Tarnbeck 2024 Annual Report Summary\n\nResults\n{ONE}\n\nKey points:\n{TWO}",
        f"Sure! Here's a summary:\n\n## Results\n\n- **{ONE}**\n- ✅ {TWO}\n\nHope this helps!",
        f"1. {ONE}\n2. {TWO}\n\nWould you like more?",
        f"•\t{ONE}\n•\t{TWO}",
        f"---\ntitle: Notes\n---\n> {ONE}\n\n    {TWO}",
        f"{ONE}[^1] {TWO}\n\n[^1]: Annual report, page 3.",
        f"{ONE} {TWO}\n\n**Sources:**\n1. Annual report 2024, page 3",
    ],
)
def test_a_draft_gives_the_same_sentences_however_it_is_laid_out(text):
    assert sentences(text) == SENTENCES


@pytest.mark.parametrize(
    "mark",
    [
        " [1]",
        "[2][13]",
        " [1, 2]",
        " [cite: 12, 14]",
        "【4:0†report.pdf】",
        " \ue200filecite\ue202turn0file0\ue201",
        " :contentReference[oaicite:0]{index=0}",
        " (p. 12)",
        " (pp. 12–14)",
        " (Annual Report 2024, page 12)",
        " ([example.com](https://example.com/a1))",
        " [3](https://example.com/a1)",
    ],
)
def test_citation_marks_are_not_taken_for_figures(mark):
    assert sentences(f"{ONE[:-1]}{mark}. {TWO}{mark}") == SENTENCES


def test_a_figure_in_brackets_or_in_a_heading_is_kept():
    claims = ["Sales up 5%", "Profit was £2m (2023: £1m) (up 100%)."]
    assert sentences("## {}\n\n{}".format(*claims)) == claims


def test_a_short_item_or_a_line_alone_is_a_claim():
    assert sentences("Sales fell") == ["Sales fell"]
    assert sentences("- Sales fell\n- Costs rose") == ["Sales fell", "Costs rose"]


@pytest.mark.parametrize(
    "table",
    [
        "| | 2024 | 2023 |\n|---|---|---|\n| Revenue | £5m | £4m |",
        "Item\t2024\t2023\nRevenue\t£5m\t£4m",
    ],
)
def test_a_row_is_a_sentence_with_its_columns_names(table):
    assert sentences(table) == ["Revenue - 2024: £5m; 2023: £4m"]


@given(st.text(st.sampled_from([*"#|-*[]()^:.\t\n 1a£【】", "\ue200"]), max_size=60) | st.text())
def test_any_text_gives_sentences_on_one_line(text):
    assert all(each.strip() and "\n" not in each for each in sentences(text))
