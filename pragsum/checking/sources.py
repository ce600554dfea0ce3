"""The sentences that a summary is checked against, each read closely only when it is needed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pragsum.checking.mentions import Facet, Mention
from pragsum.checking.numerals import Numeral, has_figure
from pragsum.checking.parsing import read_mentions
from pragsum.checking.periods import compare
from pragsum.checking.quantities import DOLLAR, Kind, Quantity, find_quantities
from pragsum.checking.tokens import Token, stems_of, tokenize
from pragsum.checking.word_lists import WordLists
from pragsum.figures.currency import named_currencies
from pragsum.figures.scale import named_scale
from pragsum.figures.vocabulary import vocabulary
from pragsum.summary import Figure
from pragsum.text.sentences import sentences_of

_ITEMS = {
    "revenue": "revenue",
    "net_profit": "profit.net",
    "eps": "profit.share",
    "dividend_per_share": "dividend",
}
# Past these, a "sentence" is a table that lost its lines. Its cost grows faster than its length.
MOST_WORDS = 250
MOST_FIGURES = 40
_WORD = re.compile(r"\S+\s*")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_HEADING_WORDS = 12


@dataclass(eq=False)
class ParsedSentence:
    text: str
    words: WordLists
    # The index of its source text, or else the name of its key figure.
    source: int | None = None
    key_figure: str | None = None
    # The short lines without a figure around it, which may be its heading or its label.
    captions: tuple[str, ...] = ()
    # The scale and currency of the table that it is a row of.
    unit: tuple[float, str | None] | None = None

    @cached_property
    def quantities(self) -> list[Quantity]:
        found = find_quantities(self.text, self.words)
        return [self._in_table(each) for each in found] if self.unit else found

    @cached_property
    def stems(self) -> set[str]:
        return stems_of(self.text, self.words)

    @cached_property
    def tokens(self) -> list[Token]:
        figures = [each for each in self.quantities if each.numeral.form != "ordinal"]
        return tokenize(self.text, figures, self.words)

    @cached_property
    def mentions(self) -> list[Mention]:
        mentions = read_mentions(self.text, self.tokens, self.words)
        captions = [token for text in self.captions for token in tokenize(text, [], self.words)]
        for mention in mentions:
            for name in ("basis", "item", "sign", "direction"):
                facet, told = mention.facet(name), {token.tags.get(name, "") for token in captions}
                if not facet.likely:
                    mention.facets[name] = Facet.of(None, facet.possible | told - {""})
            mention.label = {token.stem: 0.3 for token in captions if token.stem} | mention.label
        ordinals = [each for each in self.quantities if each.numeral.form == "ordinal"]
        label = dict.fromkeys(self.stems, 1.0)
        return mentions + [Mention(each, "", label=label) for each in ordinals]

    def _in_table(self, quantity: Quantity) -> Quantity:
        if self.unit is None or quantity.kind != "count" or quantity.factor != 1:
            return quantity
        factor, currency = self.unit
        kind: Kind = "money" if currency else quantity.kind
        return replace(
            quantity, alternative=replace(quantity, kind=kind, factor=factor, currency=currency)
        )


def read_sources(texts: Sequence[str], words: WordLists) -> Iterator[ParsedSentence]:
    lines = [(index, line) for index, text in enumerate(texts) for line in text.splitlines()]
    unit = None
    for place, (index, line) in enumerate(lines):
        is_row = "\t" in line
        if is_row or len(line.split()) <= _HEADING_WORDS:
            unit = _unit_named(line, words) or unit
        else:
            unit = None
        near = lines[max(0, place - 1) : place + (2 if len(line.split()) <= 3 else 0)]
        captions = tuple(text for _, text in near if text != line and _is_caption(text))
        for sentence in sentences_of(line, words.language):
            for text in _pieces(sentence):
                yield ParsedSentence(text, words, index, None, captions, unit if is_row else None)


def read_key_figures(
    figures: Mapping[str, Figure | None], year: int | None, words: WordLists
) -> Iterator[ParsedSentence]:
    for name, figure in figures.items():
        if figure is None:
            continue
        sentence = ParsedSentence(describe_figure(figure), words, key_figure=name)
        mentions = [
            _key_mention(name, figure, value, year and year - age, words)
            for age, value in enumerate((figure.value, figure.prior))
            if value is not None
        ]
        if mentions[1:]:
            mentions[1].is_prior = True
            compare(*mentions)
        sentence.quantities = [mention.quantity for mention in mentions]
        sentence.mentions = mentions
        yield sentence


def describe_figure(figure: Figure) -> str:
    """A key figure as text, without thousands separators, which differ by language."""

    def amount(value: float) -> str:
        scaled, word = (value / 1e6, " million") if abs(value) >= 1e6 else (value, "")
        return f"{scaled:.10g}{word} {figure.currency}"

    prior = "" if figure.prior is None else f" (year before: {amount(figure.prior)})"
    return f"{figure.label}: {amount(figure.value)}{prior}"


def _key_mention(
    name: str, figure: Figure, value: float, year: int | None, words: WordLists
) -> Mention:
    quantity = Quantity(0, 0, Numeral(0, 0, abs(value)), "money", currency=figure.currency)
    item = _ITEMS.get(name, name)
    label = dict.fromkeys(
        (*stems_of(figure.label, words), f"={item}", f"={item.split('.')[0]}"), 1.0
    )
    facets = {"item": Facet.of(item), "sign": Facet.of("loss" if value < 0 else "profit")}
    written = f"{value:,.10g} {figure.currency}"
    return Mention(quantity, written, label=label, facets=facets, year=year)


def _pieces(sentence: str) -> Iterator[str]:
    start = words = figures = 0
    for word in _WORD.finditer(sentence) if len(sentence) > 2 * MOST_FIGURES else ():
        words, figures = words + 1, figures + len(_DIGITS.findall(word[0]))
        if words >= MOST_WORDS or figures >= MOST_FIGURES:
            yield sentence[start : word.end()][: 20 * MOST_WORDS]
            start, words, figures = word.end(), 0, 0
    if rest := sentence[start:]:
        yield rest[: 20 * MOST_WORDS]


def _is_caption(line: str) -> bool:
    return len(line.split()) <= _HEADING_WORDS and not line.endswith(".") and not has_figure(line)


def _unit_named(line: str, words: WordLists) -> tuple[float, str | None] | None:
    """The scale and currency of a caption such as "£'000" or "in Mio. €"."""
    if any(each.kind == "money" and each.value for each in find_quantities(line, words)):
        return None
    terms = vocabulary(words.language)
    power, named = named_scale(line, terms), named_currencies(line, terms)
    currency = named[0] if named else DOLLAR if "$" in line else None
    return (10.0 ** (power or 0), currency) if power or currency else None
