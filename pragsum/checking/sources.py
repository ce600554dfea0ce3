"""The sentences that a summary is checked against, each read closely only when it is needed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pragsum.checking.mentions import Facet, Mention
from pragsum.checking.numerals import has_figure
from pragsum.checking.parsing import read_mentions
from pragsum.checking.periods import compare
from pragsum.checking.quantities import DOLLAR, Kind, Quantity, find_quantities
from pragsum.checking.rows import column_names, is_header
from pragsum.checking.tokens import Token, stems_of, tokenize
from pragsum.checking.word_lists import WordLists
from pragsum.figures.currency import named_currencies
from pragsum.figures.scale import named_scale
from pragsum.figures.vocabulary import vocabulary
from pragsum.text.sentences import sentences_of

# Past these, a "sentence" is a table that lost its lines. Its cost grows faster than its length.
MOST_WORDS = 250
MOST_FIGURES = 40
_WORD = re.compile(r"\S+\s*")
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*")
_HEADING_WORDS = 12
# A heading says little of the lines further below it than this.
_HEADING_REACH = 12
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")

Unit = tuple[float, str | None]


@dataclass(eq=False)
class ParsedSentence:
    text: str
    words: WordLists
    # The index of its source text. One that words a line of the statements has a page instead.
    source: int | None = None
    page: int | None = None
    # The short lines without a figure around it, which may be its heading or its label.
    captions: tuple[str, ...] = ()
    # The scale and currency of the table that it is a row of.
    unit: Unit | None = None
    # False where that is only the report's usual unit.
    names_unit: bool = False
    # That table's header, and the heading above the sentence or the table.
    header: str = ""
    heading: str = ""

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

    @property
    def has_direction(self) -> bool:
        return any("direction" in token.tags for token in self.tokens)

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
        self._date_cells(mentions)
        ordinals = [each for each in self.quantities if each.numeral.form == "ordinal"]
        label = dict.fromkeys(self.stems, 1.0)
        return mentions + [Mention(each, "", label=label) for each in ordinals]

    def as_written(self, word: Token) -> str:
        return self.text[word.start : word.start + len(word.text)]

    def _date_cells(self, mentions: list[Mention]) -> None:
        """Gives a row's figures their columns' years, and pairs the latest two."""
        names = column_names(self.text, self.header)
        dated: dict[int, Mention | None] = {}
        for mention in mentions:
            years = _YEAR.findall(names[self.text.count("\t", 0, mention.quantity.start)])
            if len(years) == 1 and not mention.quantity.is_date:
                mention.year = int(years[0])
                dated[mention.year] = None if mention.year in dated else mention
        latest = max(dated, default=0)
        if (now := dated.get(latest)) and (before := dated.get(latest - 1)):
            before.is_prior = True
            compare(now, before)

    def _in_table(self, quantity: Quantity) -> Quantity:
        if self.unit is None or quantity.kind not in ("count", "money") or quantity.factor != 1:
            return quantity
        factor, currency = self.unit[0], quantity.currency or self.unit[1]
        kind: Kind = "money" if currency else quantity.kind
        return replace(
            quantity, alternative=replace(quantity, kind=kind, factor=factor, currency=currency)
        )


def read_sources(
    texts: Sequence[str], words: WordLists, usual_unit: Unit | None
) -> Iterator[ParsedSentence]:
    """A table that names no unit may be in `usual_unit`, which is that of the statements."""
    lines = [(index, line) for index, text in enumerate(texts) for line in text.splitlines()]
    unit, header, heading, heading_place = None, "", "", 0
    for place, (index, line) in enumerate(lines):
        is_row, length = "\t" in line, len(line.split())
        if is_row or length <= _HEADING_WORDS:
            unit = _unit_named(line, words) or unit
        else:
            unit, header = None, ""
        if is_row and is_header(line) and (_YEAR.search(line) or not _YEAR.search(header)):
            header = line
        near = lines[max(0, place - 1) : place + (2 if length <= 3 else 0)]
        captions = tuple(text for _, text in near if text != line and _is_caption(text))
        above = heading if place - heading_place <= _HEADING_REACH else ""
        table = (unit or usual_unit, bool(unit), header) if is_row else (None, False, "")
        for sentence in [line] if is_row else sentences_of(line, words.language):
            for text in _pieces(sentence):
                yield ParsedSentence(text, words, index, None, captions, *table, above)
        if not is_row and _is_caption(line):
            heading, heading_place = line, place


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


def _unit_named(line: str, words: WordLists) -> Unit | None:
    """The scale and currency of a caption such as "£'000" or "in Mio. €"."""
    if any(each.kind == "money" and each.value for each in find_quantities(line, words)):
        return None
    terms = vocabulary(words.language)
    power, named = named_scale(line, terms), named_currencies(line, terms)
    currency = named[0] if named else DOLLAR if "$" in line else None
    return (10.0 ** (power or 0), currency) if power or currency else None
