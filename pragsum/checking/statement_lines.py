"""The statements' lines, and the usual ratios of them, as sentences that a claim may rest on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pragsum.checking.mentions import Facet, Mention
from pragsum.checking.numerals import Numeral
from pragsum.checking.periods import compare
from pragsum.checking.quantities import Kind, Quantity
from pragsum.checking.sources import ParsedSentence
from pragsum.checking.tokens import tokenize
from pragsum.checking.word_lists import WordLists, word_lists_of
from pragsum.figures import FIGURES
from pragsum.figures.model import Line, Statement, Statements
from pragsum.summary import Figure

# Other names that a claim may use for a figure.
_ALSO_CALLED = {
    "revenue": "sales",
    "operating_profit": "EBIT",
    "net_profit": "net income",
    "eps": "EPS",
    "capex": "capex",
    "debt": "borrowings",
    "equity": "net assets",
}
# Each measure's name, and the figures that it divides or subtracts.
_PERCENTAGES = {
    "Gross margin": ("gross_profit", "revenue"),
    "Operating margin (EBIT margin)": ("operating_profit", "revenue"),
    "Pre-tax margin": ("pretax_profit", "revenue"),
    "Net margin (net profit margin)": ("net_profit", "revenue"),
    "Return on equity (ROE)": ("net_profit", "equity"),
    "Return on assets (ROA)": ("net_profit", "total_assets"),
    "Dividend payout ratio": ("dividend_per_share", "eps"),
}
_DIFFERENCES = {
    "Free cash flow": ("operating_cash_flow", "capex"),
    "Net debt": ("debt", "cash"),
    "Net cash": ("cash", "debt"),
}
_LONGEST_LABEL = 6
_GROSS_PROFIT = ("profit.gross", "margin.gross")
_SYMBOLS = {"GBP": "£", "EUR": "€"} | dict.fromkeys(("USD", "AUD", "CAD", "NZD", "SGD"), "$")


@dataclass(frozen=True, slots=True)
class _Series:
    name: str
    # The latest first.
    values: Sequence[float | None]
    page: int | None
    currency: str | None
    kind: Kind = "money"
    # Whether a minus means a loss or an outflow. A cost is printed with or without one.
    is_signed: bool = True
    is_balance: bool = False


def read_lines(
    figures: Mapping[str, Figure | None],
    statements: Statements | None,
    year: int | None,
    words: WordLists,
) -> Iterator[ParsedSentence]:
    named = {name: _of_figure(name, each) for name, each in figures.items() if each}
    printed = [
        series
        for statement in (statements.statements.values() if statements else ())
        if statement
        for series in _of_statement(statement, words)
    ]
    gross = [each for each in printed if _item(each.name, words) in _GROSS_PROFIT]
    amounts = named | ({"gross_profit": gross[0]} if gross else {})
    for series in (*named.values(), *printed, *_differences(amounts), *_percentages(amounts)):
        if series.values[0] is not None:
            yield _sentence(series, year, words)


def _of_figure(name: str, figure: Figure) -> _Series:
    title = FIGURES[name].title
    is_plain = len(figure.label.split()) <= _LONGEST_LABEL and "+" not in figure.label
    others = [_ALSO_CALLED.get(name, ""), figure.label if is_plain else ""]
    others = [each for each in others if each.lower() not in title.lower()]
    title += f" ({', '.join(others)})" if others else ""
    values, is_balance = (figure.value, figure.prior), FIGURES[name].statement == "balance_sheet"
    return _Series(title, values, figure.page, figure.currency, is_balance=is_balance)


def _of_statement(statement: Statement, words: WordLists) -> Iterator[_Series]:
    caption, is_balance = "", statement.kind == "balance_sheet"
    for line in statement.lines:
        if not line.amounts:
            caption = line.label.rstrip(":")
            continue
        is_part = caption and not line.is_total and len(line.label.split()) <= 3
        name = f"{line.label} ({caption})" if is_part else line.label or f"Total {caption}"
        kind: Kind = "count" if line.measure == "shares" else "money"
        if line.power is not None:
            series = _Series(name, line.values, line.page, line.currency, kind, True, is_balance)
            yield _with_its_sign(series, line, words)
        caption = "" if line.is_total else caption


def _with_its_sign(series: _Series, line: Line, words: WordLists) -> _Series:
    """A cost is printed with or without a minus, and so is a line that is only called a loss."""
    tokens = tokenize(series.name, [], words)
    signs = {token.tags.get("sign") for token in tokens} - {None}
    is_negative = {value < 0 for value in series.values if value}
    is_profit = (_item(series.name, words) or "").startswith("profit")
    if is_profit and signs == {"loss"} and is_negative == {False} and "(" not in line.label:
        return replace(series, values=[value and -value for value in series.values])
    is_either = re.search(r"/ ?\(|\) ?/", line.label) or len(is_negative) > 1
    is_total = line.is_total and not any("sense" in token.tags for token in tokens)
    is_result = is_profit or signs or is_either or is_total or line.measure == "per_share"
    return replace(series, is_signed=bool(is_result))


def _differences(amounts: Mapping[str, _Series]) -> Iterator[_Series]:
    for name, (first, second) in _DIFFERENCES.items():
        if first in amounts and second in amounts:
            pairs = zip(amounts[first].values, amounts[second].values, strict=False)
            values = [None if a is None or b is None else a - b for a, b in pairs]
            if (values[0] or 0) > 0 or not name.startswith("Net"):
                yield replace(amounts[first], name=name, values=values)


def _percentages(amounts: Mapping[str, _Series]) -> Iterator[_Series]:
    for name, (first, second) in _PERCENTAGES.items():
        if first in amounts and second in amounts:
            pairs = zip(amounts[first].values, amounts[second].values, strict=False)
            values = [100 * a / b if a is not None and b and b > 0 else None for a, b in pairs]
            yield _Series(name, values, amounts[first].page, None, "percent")


def _item(name: str, words: WordLists) -> str | None:
    return next((t.tags["item"] for t in tokenize(name, [], words) if "item" in t.tags), None)


def _sentence(series: _Series, year: int | None, words: WordLists) -> ParsedSentence:
    """In English, for the entailment model. The figure check reads its mentions alone."""
    tokens = [t for lists in (word_lists_of("en"), words) for t in tokenize(series.name, [], lists)]
    told = {name: token.tags[name] for token in reversed(tokens) for name in token.tags}
    facets = {name: Facet.of(told[name]) for name in ("item", "basis", "dilution") if name in told}
    items = [f"={told['item']}", f"={told['item'].partition('.')[0]}"] if "item" in told else []
    label = dict.fromkeys((*(token.stem for token in tokens if token.stem), *items), 1.0)
    mentions = [
        _mention(series, value, year and year - age, label, facets)
        for age, value in enumerate(series.values)
        if value is not None
    ]
    for earlier in mentions[1:]:
        earlier.is_prior = True
    if series.values[1:] and series.values[1] is not None:
        compare(*mentions[:2])
    for mention in mentions:
        mention.neighbors = mention.same_topic = [each for each in mentions if each is not mention]
    sentence = ParsedSentence(_in_words(series, mentions, told.get("item", "")), words)
    sentence.page, sentence.mentions = series.page, mentions
    sentence.tokens = tokenize(sentence.text, [], word_lists_of("en"))
    sentence.quantities = [mention.quantity for mention in mentions]
    sentence.stems = {token.stem for token in tokens} - {""}
    return sentence


def _mention(
    series: _Series, value: float, year: int | None, label: dict[str, float], told: dict[str, Facet]
) -> Mention:
    quantity = Quantity(0, 0, Numeral(0, 0, abs(value)), series.kind, currency=series.currency)
    sign = Facet.of("loss" if value < 0 else "profit")
    is_result = series.is_signed and not series.name.startswith("Net debt")
    facets = told | {"sign": sign if is_result else Facet.of(None, ("loss", "profit"))}
    return Mention(quantity, write_amount(quantity), label=label, facets=facets, year=year)


def write_amount(quantity: Quantity) -> str:
    value, currency = quantity.value, quantity.currency
    if quantity.kind in ("percent", "points", "times"):
        return f"{value:.1f}{'%' if quantity.kind == 'percent' else f' {quantity.kind}'}"
    if currency == "GBP" and 0 < value < 10:
        return f"{100 * value:.6g}p"
    power = 9 if value >= 1e9 else 6 if value >= 1e6 else 0
    number = f"{value / 10**power:,.7g}{ {9: ' billion', 6: ' million', 0: ''}[power] }"
    symbol = _SYMBOLS.get(currency or "")
    return f"{symbol}{number}" if symbol else f"{number} {currency or ''}".rstrip()


def _in_words(series: _Series, mentions: list[Mention], item: str) -> str:
    now, name = mentions[0], series.name
    is_loss = [each.facet("sign").likely == "loss" for each in mentions]
    minus = "a loss of " if item.startswith("profit") or "(loss)" in name.lower() else "negative "
    when = "at the end of" if series.is_balance else "in"
    first, *earlier = (
        f"{minus * loss}{each.written}" + (f" {when} {each.year}" if each.year else "")
        for each, loss in zip(mentions, is_loss, strict=True)
    )
    if not (now.prior and now.trend):
        return f"{name} was {', against '.join([first, *earlier])}."
    before = earlier[0] if now.year else f"{earlier[0]} the year before"
    verb = "increased" if now.trend == "up" else "decreased"
    if all(is_loss[:2]):
        verb = "widened" if now.trend == "up" else "narrowed"
    elif any(is_loss[:2]):
        verb = "turned"
    return f"{name} {verb} to {first}, from {' and '.join([before, *earlier[1:]])}."
