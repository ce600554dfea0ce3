"""In every format, a figure reads as it shows: with its minus, apart from its footnote's mark,
and without what was struck out."""

import pytest

from pragsum.documents.reading import parse_entries
from tests.pragsum.documents.markup import PROSE, page

CSS = """.old {text-decoration-line: line-through} .redline b {text-decoration: line-through}
.note {vertical-align: text-top; font-size: .7em} .body a {vertical-align: super}
.lead a {vertical-align: top} @media screen {.wide {vertical-align: super; display: none}}
@media print {.paper {text-decoration: line-through}}"""
MINUS = ["&shy;", "&#xF02D;", "&#8209;", "&#30;", "<span>&#173;</span>"]
MARKED_UP = [
    *((f"{minus}7.1%", "-7.1%") for minus in MINUS),
    ("&#150;7.1%", "–7.1%"),
    ("&shy;£2.8m", "-£2.8m"),
    ("10&shy;15%", "10-15%"),
    ("1,204,&shy;000 in re&shy;venue", "1,204,000 in revenue"),
    *((f"£<{tag}>47.1</{tag}>48.3m", "£48.3m") for tag in ("del", "s", "strike")),
    ('<i style="text-decoration: red line-through"><b>47.1</b>0</i><ins>48.3</ins>', "48.3"),
    *(
        (f'12.5<span style="{style}">1</span>', "12.5¹")
        for style in (
            "vertical-align: top; font-size: 85%",
            "vertical-align: text-top",
            "vertical-align: .4em",
            "vertical-align: 30%",
            "position: relative; top: -3pt",
            "position: relative; bottom: 1ex",
            "font-variant-position: super",
        )
    ),
    ('12.5<sup style="vertical-align: top"><a>1</a>,2</sup>', "12.5¹,²"),
    ("12.5<sup>1)</sup>", "12.5¹⁾"),
    ("12.5<sup>(3)</sup>", "12.5⁽³⁾"),
    ('<span style="vertical-align: top">12</span>', "12"),
    ('£<span style="vertical-align: top">48</span>m', "£48m"),
]
BY_CLASS = [
    ('<span class="old">47.1</span>48.3', "48.3"),
    ('<span class="redline"><b>47.1</b></span><b>48.3</b>', "48.3"),
    ('12.5<span class="note">1</span>', "12.5¹"),
    ('<span class="body">12.5<a>1</a></span>', "12.5¹"),
    ('<span class="lead">12.5<a>1</a></span>', "12.5¹"),
    ('12.5<span class="wide">1</span>', "12.5¹"),
    ('<span class="paper">48.3</span>', "48.3"),
]


def text_of(data, suffix, as_report=True):
    [entry] = parse_entries(data, suffix, as_report=as_report)
    return entry.document.text


@pytest.mark.parametrize(("markup", "seen"), MARKED_UP + BY_CLASS)
def test_in_a_report_a_web_page_and_a_mail(markup, seen):
    data = page(f"<p>{PROSE} {PROSE} It was {markup} this year.</p>", CSS)
    mail = b"From: ann@works.example\nContent-Type: text/html; charset=utf-8\n\n" + data
    for text in (text_of(data, ".html"), text_of(data, ".html", False), text_of(mail, ".eml")):
        assert text.endswith(f"It was {seen} this year.")


@pytest.mark.parametrize(("markup", "seen"), MARKED_UP)
def test_in_a_tables_cell(markup, seen):
    data = page(f"<table><tr><td>Margin</td><td>{markup}</td><td>9</td></tr></table>")
    assert text_of(data, ".html") == f"Margin\t{seen}\t9"


def test_a_struck_cell_or_row_is_left_out():
    rows = (
        '<tr><td>Sales<td><s>47</s><td>48<tr style="text-decoration:line-through"><td><td>Tax<td>3'
    )
    assert text_of(page(f"<table>{rows}</table>"), ".html") == "Sales\t48"


@pytest.mark.parametrize("as_report", [True, False])
@pytest.mark.parametrize(
    ("markup", "seen"),
    [
        *(case for case in MARKED_UP if "&#30;" not in case[0]),
        ("~~47.1%~~48.3%", "48.3%"),
        ("~5% or ~6%", "~5% or ~6%"),
        *((f"12.5{mark}", "12.5¹") for mark in ("[^1]", "^1^", "$^{1}$", "${ }^{1}$", "¹")),
        ("12.5[^basic]", "12.5"),
    ],
)
def test_in_markdown(markup, seen, as_report):
    text = text_of(f"# Year\n\nIt was {markup} this year.".encode(), ".md", as_report)
    assert text == f"Year\nIt was {seen} this year."


@pytest.mark.parametrize("as_report", [True, False])
@pytest.mark.parametrize("minus", "\xad\uf02d\u2011\x1e\x96")
def test_a_minus_in_plain_text(minus, as_report):
    text = f"{PROSE}\n\n{minus}7.1% was the margin, and the result {minus}£2.8m."
    read = text_of(text.encode(), ".txt", as_report)
    assert read.endswith("-7.1% was the margin, and the result -£2.8m.")


def test_soft_hyphens_that_stand_for_spaces_make_no_minus():
    text = "The \xadyear \xadended \xadon \xad27 \xadDecember."
    assert text_of(text.encode(), ".txt") == "The year ended on 27 December."


def test_a_row_of_plain_text_may_end_with_a_footnotes_mark():
    text = f"{PROSE}\n\nEarnings per share 12.5¹ 9.8²"
    assert text_of(text.encode(), ".txt").endswith("Earnings per share\t12.5¹\t9.8²")
