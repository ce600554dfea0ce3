"""The year's whole dividend a share, where the income statement doesn't print it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from pragsum.figures.currency import Unit, unit_in
from pragsum.figures.dividend_rows import tabled_dividend
from pragsum.figures.tables.report import Report
from pragsum.figures.tagged import Tags
from pragsum.summary import Figure
from pragsum.text.folding import fold
from pragsum.text.numbers import parse_cell

_WORD = r"[^\s\d(),.;]+"
# A unit may take two words, as "US cents" does.
_AMOUNT = (
    r" (?P<printed>(?P<short>(?:[a-z]{0,2}[$£€] ?|[^\W\d]{3,4} )?"
    rf"(?P<number>\d{{1,4}}(?:[.,]\d{{1,5}})?)(?![.,]?\d)(?: ?{_WORD})?)(?: {_WORD})?)"
)
_THIS_YEAR = re.compile(_AMOUNT)
_LAST_YEAR = re.compile(rf"[^().\d]{{0,40}}\([^()]{{4,14}}? ?[:–-]{_AMOUNT}[^()\d]*\)")
_YEAR = re.compile(r"\b20\d\d\b")
_SENTENCE_END = re.compile(r"\. (?=\D)|\n")
_REACH = 220
_MOST_SENTENCES = 40
_TOTALS_PAID = (
    "DividendsCommonStockCash",
    "DividendsCash",
    "DividendsCommonStock",
    "PaymentsOfDividends",
)


def stated_dividend(report: Report, currency: str | None) -> Figure | None:
    """The total that sentences state, or a table gives, or else the sum of its parts."""
    totals = list(_stated(report, "total", currency))
    if totals:
        return _agreed(totals)
    tabled = tabled_dividend(report, currency) if currency else None
    return tabled or _sum_of_parts(report, currency)


def yearly_dividend(dividend: Figure, tags: Tags, shares: float | None) -> Figure | None:
    """A quarter's rate may be tagged as the year's. The total that was paid shows it."""
    totals = tags.figures(_TOTALS_PAID)
    times = totals[0].value / shares / dividend.value if totals and shares else 1
    if not 3 < times < 5:
        return dividend
    if abs(times - 4) > 0.04:
        return None
    prior = dividend.prior and 4 * dividend.prior
    return replace(dividend, value=4 * dividend.value, prior=prior, label=f"4 × {dividend.label}")


def may_be_quarterly(dividend: Figure, paid: float, shares: float | None) -> bool:
    """US companies pay each quarter, and some print that rate beside the year's total."""
    return 3 < paid / shares / dividend.value < 5 if shares and dividend.value else False


def pays_no_dividend(report: Report) -> bool:
    """Whether the report says so, and states no part of one."""
    terms = report.words.dividend
    sentences = (fold(report.text[slice(*span)]) for span in _sentences(report, "dividend", None))
    if not any(
        terms["none"].search(one) and not terms["other_kind"].search(one) for one in sentences
    ):
        return False
    return not any(any(_stated(report, part, "USD")) for part in ("total", "interim", "final"))


def _agreed(stated: list[Figure]) -> Figure | None:
    """The amount that at least two in three of the report's statements of it agree on."""
    votes = Counter((figure.value, figure.currency) for figure in stated).most_common(1)
    if not votes or votes[0][1] * 3 < len(stated) * 2:
        return None
    agreed = [figure for figure in stated if (figure.value, figure.currency) == votes[0][0]]
    return next((figure for figure in agreed if figure.prior is not None), agreed[0])


def _sum_of_parts(report: Report, currency: str | None) -> Figure | None:
    """The final dividend with the interim one, or alone in a report that knows no other."""
    if not (final := _agreed(list(_stated(report, "final", currency)))):
        return None
    if with_final := list(_stated(report, "with_final", currency, "final")):
        return _agreed(with_final)
    if report.holds("more_dividends"):
        return None
    if not report.holds("interim_dividend"):
        return final
    interim = _agreed(list(_stated(report, "interim", currency)))
    if not interim or interim.currency != final.currency:
        return None
    prior = _added([interim.prior, final.prior]) if interim.prior and final.prior else None
    label = f"{interim.label} + {final.label}"
    return replace(final, value=_added([interim.value, final.value]), prior=prior, label=label)


def _added(amounts: Iterable[float]) -> float:
    return float(sum(Decimal(str(amount)) for amount in amounts))


def _stated(
    report: Report, part: str, currency: str | None, near: str | None = None
) -> Iterator[Figure]:
    """`near` is the part in whose sentences this one stands, if not in its own."""
    for start, end in _sentences(report, f"{near or part}_dividend", _MOST_SENTENCES):
        if figure := _dividend(report, part, start, report.text[start:end], currency):
            yield figure


def _sentences(report: Report, needles: str, most: int | None) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for offset in report.search.find(report.words.needles[needles])[:most]:
        if spans and offset < spans[-1][1]:
            continue
        start = max(0, offset - _REACH)
        start = max(
            (m.end() for m in _SENTENCE_END.finditer(report.text, start, offset + 1)), default=start
        )
        end = _SENTENCE_END.search(report.text, offset, offset + _REACH)
        spans.append((start, end.start() if end else offset + _REACH))
    return spans


def _dividend(
    report: Report, part: str, start: int, printed: str, currency: str | None
) -> Figure | None:
    terms = report.words.dividend
    sentence = fold(printed)
    lead = terms[part].search(sentence)
    this = _THIS_YEAR.match(sentence, lead.end()) if lead else None
    if not lead or not this or not _is_this_years(report, part, start, sentence, lead):
        return None
    value, unit = _read(report, this, currency)
    if not (value and unit):
        return None
    a_share = terms["a_share"].search(sentence, lead.start(), this.end() + 30)
    if unit.power == 0 and not a_share:
        return None
    last = _LAST_YEAR.match(sentence, this.end())
    prior, prior_unit = _read(report, last, currency) if last else (None, None)
    page = report.search.page_at(start + lead.start())
    label = printed[lead.start() : max(this.end("short"), a_share.end() if a_share else 0)]
    return Figure(value, prior if prior_unit == unit else None, unit.currency, page, label)


def _is_this_years(
    report: Report, part: str, start: int, sentence: str, lead: re.Match[str]
) -> bool:
    terms = report.words.dividend
    context = fold(report.search.around(start, _REACH // 2, 0)) + sentence
    # A final dividend that was paid in the year is last year's.
    needed = (
        terms["proposed"].search(sentence) if part == "final" else terms["declared"].search(context)
    )
    years = [int(year) for year in _YEAR.findall(sentence, 0, lead.end())]
    return bool(needed) and not (
        terms["other"].search(sentence)
        or terms["earlier"].search(sentence, max(0, lead.start() - 22), lead.start())
        or (years and report.document.fiscal_year not in years)
    )


def _read(
    report: Report, match: re.Match[str], currency: str | None
) -> tuple[float | None, Unit | None]:
    words = report.words
    # Currency codes are known by their capitals.
    unit = unit_in(match["printed"].upper(), currency, words)
    value = parse_cell(match["number"], words.decimal_mark)
    is_total = words.units["million_suffix"].match(match.string[match.end("number") :].lstrip())
    if unit is None or value is None or is_total:
        return None, None
    return float(value.scaleb(unit.power)), unit
