"""The year's whole dividend a share, where the report states it in a sentence."""

import re
from collections import Counter

from pragsum.figures.cells import amount
from pragsum.figures.currency import Unit, unit_in
from pragsum.figures.search import Report
from pragsum.summary import Figure
from pragsum.text.folding import fold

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


def stated_dividend(report: Report, currency: str | None) -> Figure | None:
    """The amount that at least two in three of the report's statements of it agree on."""
    stated = [
        figure
        for start, end in _sentences(report)
        if (figure := _dividend(report, start, report.text[start:end], currency))
    ]
    votes = Counter((figure.value, figure.currency) for figure in stated).most_common(1)
    if not votes or votes[0][1] * 3 < len(stated) * 2:
        return None
    agreed = [figure for figure in stated if (figure.value, figure.currency) == votes[0][0]]
    return next((figure for figure in agreed if figure.prior is not None), agreed[0])


def _sentences(report: Report) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for offset in report.find(report.words.dividend.data["needles"]):
        if spans and offset < spans[-1][1]:
            continue
        start = max(0, offset - _REACH)
        start = max(
            (m.end() for m in _SENTENCE_END.finditer(report.text, start, offset + 1)), default=start
        )
        end = _SENTENCE_END.search(report.text, offset, offset + _REACH)
        spans.append((start, end.start() if end else offset + _REACH))
    return spans


def _dividend(report: Report, start: int, printed: str, currency: str | None) -> Figure | None:
    terms = report.words.dividend
    sentence = fold(printed)
    lead = terms["total"].search(sentence)
    this = _THIS_YEAR.match(sentence, lead.end()) if lead else None
    if not lead or not this or terms["other"].search(sentence):
        return None
    if not terms["declared"].search(fold(report.around(start, _REACH // 2, 0)) + sentence):
        return None
    if terms["earlier"].search(sentence, max(0, lead.start() - 22), lead.start()):
        return None
    years = [int(year) for year in _YEAR.findall(sentence, 0, lead.end())]
    if years and report.document.fiscal_year not in years:
        return None
    value, unit = _read(report, this, currency)
    if not (value and unit):
        return None
    a_share = terms["a_share"].search(sentence, lead.start(), this.end() + 30)
    if unit.power == 0 and not a_share:
        return None
    last = _LAST_YEAR.match(sentence, this.end())
    prior, prior_unit = _read(report, last, currency) if last else (None, None)
    page = report.page_at(start + lead.start())
    label = printed[lead.start() : max(this.end("short"), a_share.end() if a_share else 0)]
    return Figure(value, prior if prior_unit == unit else None, unit.currency, page, label)


def _read(
    report: Report, match: re.Match[str], currency: str | None
) -> tuple[float | None, Unit | None]:
    words = report.words
    # Currency codes are known by their capitals.
    unit = unit_in(match["printed"].upper(), currency, words)
    value = amount(match["number"], words.decimal_mark)
    is_total = words.units["million_suffix"].match(match.string[match.end("number") :].lstrip())
    if unit is None or value is None or is_total:
        return None, None
    return float(value.scaleb(unit.power)), unit
