import random
from dataclasses import replace
from itertools import pairwise

import pytest

from pragsum.documents.model import Block, Document
from pragsum.outline import PARTS, outline_of
from tests.pragsum.ranking import reports
from tests.pragsum.ranking.reports import document_of

PROSE = "Our kettles sold well at home and abroad, and the new factory kept up with orders. " * 15
GOVERNANCE = "The board and each committee met, and the independent directors attended. " * 15
POLICIES = "Deferred tax assets and lease liabilities are recognised at fair value. " * 15
OPINION = "In our opinion the audit evidence that we obtained shows no misstatement. " * 10
PAY = "Each executive's salary, bonus and awards vest by the remuneration policy. " * 15
INCOME = "Revenue\t90\t80\nGross profit\t40\t30\nProfit before taxation\t9\t8\nDiluted\t2\t1"
BALANCE = "Current assets\t70\t60\nInventories\t9\t8\nPayables\t5\t4\nLiabilities\t30\t20"


def pages(*texts):
    return "\n---\n".join(texts)


def accounts(name, prefix="Consolidated"):
    return pages(
        f"# Independent auditor's report\nTo the members of {name}\n{OPINION}",
        f"# {prefix} income statement\n{INCOME}",
        f"# {prefix} balance sheet\n{BALANCE}",
        f"# Notes to the financial statements\n{name} makes things.\n" + f"{POLICIES}\n" * 25,
    )


def span_of(words, document):
    document = document_of(document) if isinstance(document, str) else document
    index = next(i for i, block in enumerate(document.blocks) if words in block.text)
    return outline_of(document).span_at(index)


def part_of(words, document):
    return span_of(words, document).part


def test_a_report_is_divided_into_its_parts():
    parts = [span.part for span in outline_of(document_of(reports.ENGLISH)).spans]
    assert [part for part in parts if part != "other"] == [
        "contents", "legal", "highlights", "letter", "audit_report", "notes",
    ]  # fmt: skip


def test_a_letter_goes_on_over_its_subheadings_and_ends_at_the_sign_off():
    document = document_of(f"{reports.LETTER}\nOur shops are listed overleaf.")
    assert part_of("order book", document) == "letter"
    assert part_of("overleaf", document) == "other"
    index = next(i for i, block in enumerate(document.blocks) if "order book" in block.text)
    assert outline_of(document).title_at(index) == "Outlook"


def test_a_salutation_opens_a_letter_unless_a_title_says_what_it_is():
    assert part_of("kettles", f"Dear shareholders,\n{PROSE}") == "letter"
    text = f"# Remuneration report\n### Chair's letter\nDear shareholders,\n{PROSE}\n## Pay\n{PAY}"
    assert part_of("kettles", text) == "remuneration"


def test_a_letters_title_may_be_set_on_two_lines():
    assert part_of("kettles", f"# CHIEF EXECUTIVE’S\n# REVIEW\n{PROSE}") == "letter"


def test_in_plain_text_a_letters_title_may_come_after_its_text():
    blocks = document_of(
        f"# Tarnwick\nI am pleased with the year. {PROSE}\n# Chair's statement"
    ).blocks
    plain = tuple(Block(block.kind, block.text) for block in blocks)
    assert part_of("kettles", Document(plain, "en")) == "letter"


def test_a_salutation_at_the_back_opens_no_letter():
    assert part_of("offer", f"{PROSE}\n" * 80 + "Dear Sam,\nWe offer you the post.") == "other"


def test_a_letter_without_a_title_is_known_by_its_writer_and_signature():
    text = f"# A bright year\nI had a fine year. {PROSE}\nI thank you all.\n### Ilse Varga, Chair"
    assert part_of("kettles", text) == "letter"


def test_a_letters_title_may_run_on_into_its_date_and_a_navigation_bar_does_not_end_it():
    text = pages(
        "# Tarnwick\n## Annual report\n2031",
        f"Letter from the Chair of the Board of Managing Directors Estuary Town, May 2032\n{PROSE}",
        f"## Management report\nReport of the Supervisory Board\nWhistles sold too. {PROSE}",
    )
    assert part_of("Whistles", text) == "letter"


def test_the_contents_page_names_a_page_whose_title_is_a_picture():
    entries = (
        "Chair's statement\t1\nGovernance report\t2\nRemuneration report\t3\nAuditor's report\t4"
    )
    text = pages(
        f"# Contents\n{entries}",
        PROSE,
        f"# Governance report\n{GOVERNANCE}",
        f"# Remuneration report\n{PAY}",
        f"# Auditor's report\n{OPINION}",
    )
    assert part_of("Remuneration report\t3", text) == "contents"
    span = span_of("kettles", text)
    assert (span.part, span.title) == ("letter", "Chair's statement")


def test_a_stray_title_does_not_claim_the_text_after_it():
    assert part_of("kettles", f"# Auditor's report\n{PROSE}") == "other"


def test_a_chapter_without_a_title_is_found_by_its_words():
    text = pages(f"# Business review\n{PROSE}", *[PAY] * 8)
    assert part_of("salary", text) == "remuneration"


def test_a_review_goes_on_after_a_legal_notice_inside_it():
    text = f"# Management report\n## Disclaimer\nPlans may fail.\n## Our year\n{PROSE}"
    assert part_of("Plans", text) == "legal"
    assert part_of("kettles", text) == "review"


def test_an_item_of_a_form_keeps_its_subheadings():
    document = reports.ten_k(f"### Liquidity and capital resources\n{PROSE}")
    assert [part_of(words, document) for words in ("designs", "Storm 800", "kettles")] == [
        "business", "risks", "review",
    ]  # fmt: skip


def test_titles_inside_the_notes_do_not_end_them():
    text = f"{accounts('Tarnwick plc')}\n## Risk management\n## Outlook\nSee above. {POLICIES}"
    assert part_of("See above", text) == "notes"


def test_the_parents_statements_are_told_from_the_groups():
    outline = outline_of(document_of(pages(accounts("Tarnwick plc"), accounts("Tarnwick plc", ""))))
    assert [span.entity for span in outline.spans_of("balance_sheet")] == ["group", "parent"]


def test_comprehensive_income_is_the_income_statement_only_where_there_is_no_other():
    alone = accounts("Tarnwick plc").replace(
        "income statement", "statement of comprehensive income"
    )
    assert part_of("Gross profit", alone) == "income_statement"
    second = "# Consolidated statement of comprehensive income\nProfit\t7\t6\n---\n"
    both = accounts("Tarnwick plc").replace("# Consolidated bal", f"{second}# Consolidated bal")
    assert part_of("Profit\t7", both) == "other_statement"


@pytest.mark.parametrize("own_prefix", ["Consolidated", ""])
def test_another_entitys_accounts_are_appended(own_prefix):
    text = pages(accounts("Tarnwick plc", own_prefix), accounts("Estuary Whistles Ltd"))
    document = replace(document_of(text), company="Tarnwick plc")
    assert part_of("Tarnwick plc makes", document) == "notes"
    assert part_of("Whistles Ltd makes", document) == "appended"
    assert len(outline_of(document).spans_of("income_statement")) == 1


@pytest.mark.parametrize("seed", range(40))
def test_spans_cover_any_document_in_order(seed):
    chance = random.Random(seed)
    lines = (reports.ENGLISH + accounts("Tarnwick plc") + "\n### Item 7. Review").splitlines()
    document = document_of("\n".join(["Start", *chance.choices(lines, k=chance.randrange(80))]))
    spans = outline_of(document).spans
    assert (spans[0].start, spans[-1].end) == (0, len(document.blocks))
    assert all(span.start < span.end and span.part in PARTS for span in spans)
    assert all(span.end == following.start for span, following in pairwise(spans))


def test_an_empty_document_has_no_spans():
    assert outline_of(Document(())).spans == ()
