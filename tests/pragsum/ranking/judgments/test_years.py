from dataclasses import replace

import pytest

from pragsum.ranking.judgments import is_about_another_year
from pragsum.text.sentences import split_sentences
from tests.pragsum.ranking.reports import document_of


def last_sentence_looks_back(text, language="en", period_end="2031-12-31"):
    document = replace(document_of(text, language), period_end=period_end)
    start, end = split_sentences(document.blocks[-1].text, language)[-1]
    return is_about_another_year(document, len(document.blocks) - 1, start, end)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Loss from operations fell by $9 million in 2030 compared with 2029.", "en"),
        ("In FY27 sales were flat.", "en"),
        ("When I joined in 2025, we had lost our way. Sales and profit were in decline.", "en"),
        ("I joined in 2025.\nRivals had cut their prices. Margins were thin.", "en"),
        ("## 2030 compared with 2029\nRevenue rose by 4%.", "en"),
        ("Im Jahr 2027 sank der Umsatz um 9 Prozent.", "de"),
        ("En 2027, le résultat net était de 3 millions.", "fr"),
        ("Nel 2027 i ricavi erano in calo.", "it"),
        ("En 2027 las ventas cayeron un 9%.", "es"),
        ("Το 2027 οι πωλήσεις μειώθηκαν κατά 9%.", "el"),
    ],
)
def test_a_look_back_is_known_by_its_own_date_or_the_one_before_it(text, language):
    assert last_sentence_looks_back(text, language)


@pytest.mark.parametrize(
    "text",
    [
        "Revenue rose to £5.0m (2030: £4.0m).",
        "Revenue rose by 9% compared with 2030.",
        "Revenue was £5.0m, up from £2.0m in 2026.",
        "Sales rose by 6%, helped by the works that we bought in 2030.",
        "Revenue rose in 2031 and fell in 2030.",
        "We sold 2029 kettles for £2030.",
        "The works opened in 2025 and now employs ninety people.",
        "We lost our way in 2025. Today we are stronger. Sales rose by 9%.",
        "We were founded in 1990. We make kettles.",
        "We moved in 2025.\nRevenue rose by 9%.",
    ],
)
def test_a_comparison_a_cause_or_a_return_to_the_present_is_about_this_year(text):
    assert not last_sentence_looks_back(text)


@pytest.mark.parametrize(
    ("text", "period_end", "looks_back"),
    [
        ("Sales doubled in October 2030.", "2031-06-30", False),
        ("Sales rose in fiscal 2030 compared with fiscal 2029.", "2031-06-30", True),
        ("Sales rose in fiscal 2030 compared with fiscal 2029.", "2031-01-31", False),
        ("Sales rose in 2030.", None, False),
    ],
)
def test_the_calendar_year_before_may_be_a_part_of_this_year(text, period_end, looks_back):
    assert last_sentence_looks_back(text, period_end=period_end) == looks_back
