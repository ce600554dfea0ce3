"""The currency and scale of a statement's amounts."""

import re
from collections import Counter
from decimal import Decimal

from pragsum.figures.cells import SYMBOLS
from pragsum.figures.results import Line
from pragsum.figures.search import Report
from pragsum.figures.statement import Statement
from pragsum.figures.vocabulary import Vocabulary, fold

_CODES = (
    "USD EUR GBP CHF AUD CAD NZD SGD HKD JPY CNY INR ZAR SEK NOK DKK PLN CZK HUF RON BRL MXN CLP "
    "COP PEN ARS ILS KRW TWD MYR THB IDR PHP AED SAR QAR EGP NGN KES MAD TND XOF XAF RUB ISK"
)
_MARKS = {
    "£": "GBP", "€": "EUR", "₹": "INR", "US$": "USD", "U.S.$": "USD", "$US": "USD", "A$": "AUD",
    "AU$": "AUD", "AUS$": "AUD", "$A": "AUD", "C$": "CAD", "CA$": "CAD", "CDN$": "CAD",
    "Cdn$": "CAD", "NZ$": "NZD", "$NZ": "NZD", "S$": "SGD", "HK$": "HKD", "NT$": "TWD",
    "R$": "BRL", "RMB": "CNY", "RM": "MYR", "NIS": "ILS",
} | {code: code for code in _CODES.split()}  # fmt: skip
_ANY_MARK = "|".join(map(re.escape, sorted(_MARKS, key=len, reverse=True)))
_MARK = re.compile(rf"(?:(?<![A-Za-z])[TKkMm]?|(?=[£€]))({_ANY_MARK})(?!(?<=[A-Z])[A-LN-Za-jln-z])")
_MONEY = rf"(?:[£€$¥]|{_ANY_MARK})"
_SCALE_MARKS = {
    3: re.compile(rf"(?<!\d)(?<!\d[,.])000(?!\d)|(?<![A-Za-z])[TKk] ?{_MONEY}|{_MONEY} ?[kK]\b"),
    6: re.compile(rf"{_MONEY} ?['’‘]?(?:[mM][nM]?|mil)(?![a-ln-z])|(?<![A-Za-z])[Mm]{_MONEY}"),
    9: re.compile(rf"{_MONEY} ?['’‘]?bn\b"),
}
_SCALE_WORDS = {3: "thousands", 6: "millions", 9: "billions"}
# A statement that names no scale and has no amount as large as this is not in whole units.
_LEAST_UNSCALED = 20_000


def named_currencies(text: str, words: Vocabulary) -> list[str]:
    """The currencies that a text names unmistakably, in order. A bare "$" names none."""
    found = [(match.start(), _MARKS[match[1]]) for match in _MARK.finditer(text)]
    folded = fold(text)
    for code in words.currencies.data:
        if match := words.currencies[code].search(folded):
            found.append((match.start(), code))
    return list(dict.fromkeys(code for _, code in sorted(found)))


def currency_of(report: Report, statement: Statement) -> str | None:
    first_rows = " ".join(cell for row in statement.rows[:8] for cell in row.cells)
    # The title's line may carry the tail of other text.
    heading = " ".join(row.text for row in statement.header) + " " + first_rows
    named = named_currencies(heading, report.words)
    if named:
        return named[0] if len(named) == 1 and not _has_bare_dollar(heading, named[0]) else None
    dollars = "$" in heading
    return presentation_currency(report, dollars=dollars) or (None if dollars else _usual(report))


def _usual(report: Report) -> str | None:
    """The currency of nearly all the amounts that the report gives with a symbol."""
    counts = {symbol: report.text.count(symbol) for symbol in SYMBOLS}
    symbol = max(counts, key=counts.__getitem__)
    if counts[symbol] < 5 + 0.8 * sum(counts.values()):
        return None
    return _MARKS.get(symbol) or presentation_currency(report, dollars=symbol == "$")


def presentation_currency(report: Report, *, dollars: bool) -> str | None:
    units = report.words.units
    votes: Counter[str] = Counter()
    for offset in report.find(units.data["presentation_needles"]):
        if units["presentation"].search(fold(report.around(offset, 90, 40))):
            named = named_currencies(report.around(offset, 0, 90), report.words)
            votes.update([code for code in named if not dollars or _is_dollar(code)][:1])
    ranked = votes.most_common(2)
    if len(ranked) == 1 or (ranked and ranked[0][1] > 2 * ranked[1][1]):
        return ranked[0][0]
    if not dollars:
        return None
    laws = [code for code, needles in units.data["dollar_needles"].items() if report.find(needles)]
    if ranked:
        laws = [code for code in laws if code in votes]
    return laws[0] if len(laws) == 1 else None


def scale_of(report: Report, statement: Statement, lines: list[Line]) -> int | None:
    """The power of ten by which amounts are to be multiplied."""
    scale = _named_scale(statement.heading, report.words)
    if scale is not None:
        return scale
    told = {scale for line in lines for scale in _scales_in_prose(report, abs(line.value))}
    if told:
        return told.pop() if len(told) == 1 else None
    # With no scale named, amounts are whole only where the header or the first row has a currency.
    rest = " ".join(row.text for row in statement.rows if not row.cells[1:])
    top = " ".join([statement.heading, *(row.text for row in statement.rows[:8])])
    has_currency = "$" in top or named_currencies(top, report.words)
    is_large = max(abs(line.value) for line in lines) >= _LEAST_UNSCALED
    return 0 if has_currency and is_large and not _named_scale(rest, report.words) else None


def per_share_unit(
    report: Report, line: Line, nearby: str, currency: str
) -> tuple[int, str] | None:
    """The power of ten and the currency of an amount a share: (-2, "GBP") for pence."""
    cells = line.row.cells
    for text in (" ".join(cells), *nearby.split("\n")):
        unit = unit_in(text, currency, report.words)
        if unit and (unit[0] or not _named_scale(text, report.words)):
            return unit
    digits = next((cell for cell in cells if _same_digits(cell, line.value)), "").strip("()-–−")
    units = {
        unit_in(match[0], currency, report.words)
        for offset in (report.find([digits]) if len(digits) > 2 else [])
        if (
            match := re.search(
                rf"\S*(?<![\d.,]){re.escape(digits)}(?!\d)\)? ?[^\s\d]*",
                report.around(offset, 5, 16),
            )
        )
    } - {None}
    return units.pop() if len(units) == 1 else None


def unit_in(text: str, currency: str, words: Vocabulary) -> tuple[int, str] | None:
    folded = fold(text)
    for code in words.minor_units.data:
        if _has_word(words.minor_units.source(code), folded, words):
            return -2, code
    named = named_currencies(text, words)
    if _has_word(words.units.source("cents"), folded, words):
        code = named[0] if named else currency
        return None if code in words.minor_units.data else (-2, code)
    if named:
        return 0, named[0]
    has_dollar = "$" in text or words.units["dollars"].search(folded)
    return (0, currency) if has_dollar and _is_dollar(currency) else None


def _has_word(source: str, text: str, words: Vocabulary) -> bool:
    return bool(words.units.compile(rf"(?<![^\s\d()])(?:{source})(?![\w'’])").search(text))


def _named_scale(text: str, words: Vocabulary) -> int | None:
    folded = fold(text)
    found = [
        (match.start(), -scale)
        for scale, key in _SCALE_WORDS.items()
        for match in (_SCALE_MARKS[scale].search(text), words.units[key].search(folded))
        if match
    ]
    return -min(found)[1] if found else None


def _scales_in_prose(report: Report, value: Decimal) -> set[int]:
    """The scales at which the report gives this amount, rounded to millions, in its prose."""
    suffix = report.words.units["million_suffix"]
    scales = set()
    whole = _in_local_style(f"{value:,}", report.words)
    for offset in report.find([whole]) if value >= _LEAST_UNSCALED else []:
        is_whole = re.fullmatch(
            rf"[{SYMBOLS}]{re.escape(whole)}[.,]? [^\d]*", report.around(offset, 1, len(whole) + 12)
        )
        after = fold(report.around(offset + len(whole), 0, 14)).lstrip()
        if (
            is_whole
            and report.blocks[report.block_at(offset)].kind == "paragraph"
            and not _named_scale(after, report.words)
        ):
            scales.add(0)
    for scale in (0, 3, 6):
        millions = value.scaleb(scale - 6)
        needles = {f"{millions:,.{places}f}" for places in (0, 1, 2)}
        for needle in needles:
            if len(needle.replace(".", "").lstrip("0")) < 3 or not 1 <= millions < 100_000:
                continue
            needle = _in_local_style(needle, report.words)
            for offset in report.find([needle]):
                after = fold(report.around(offset + len(needle), 0, 14)).lstrip()
                if suffix.match(after) and report.text[offset - 1] not in "0123456789.,":
                    scales.add(scale)
    return scales


def _in_local_style(number: str, words: Vocabulary) -> str:
    return number.translate(str.maketrans(",.", ".,")) if words.decimal_mark == "," else number


def _same_digits(cell: str, value: Decimal) -> bool:
    return re.sub(r"\D", "", cell).lstrip("0") == "".join(map(str, value.as_tuple().digits))


def _is_dollar(code: str) -> bool:
    return code in {"USD", "AUD", "CAD", "NZD", "SGD", "HKD", "TWD", "MXN", "CLP", "COP", "ARS"}


def _has_bare_dollar(text: str, code: str) -> bool:
    return "$" in text and not _is_dollar(code)
