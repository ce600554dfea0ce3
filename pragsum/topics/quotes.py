"""The sentences that may be quoted, each with those that it leans on."""

from collections.abc import Iterable

from pragsum.ranking.lines import Line, quotable_lines
from pragsum.retrieval.vectors import Vectors
from pragsum.topics.phrases import phrases_of
from pragsum.topics.reading import Reading

# The indexes of a sentence's units, those that it leans on first.
Quote = tuple[int, ...]

_LEANS = 0.3
_LONGEST_QUOTE = 3
_FEWEST_WORDS = 4
# In characters, as of "iii)". A later bracket that closes none shows a sentence cut in two.
_LIST_MARK = 4


def find_quotes(reading: Reading, leaning: Vectors, wanted: Iterable[int]) -> dict[int, Quote]:
    """Left out are fragments, boilerplate, and what would mislead apart from its report."""
    judge = _Judge(reading, leaning)
    quotes = {index: judge.quote(index, _LONGEST_QUOTE) for index in wanted}
    return {index: quote for index, quote in quotes.items() if quote}


class _Judge:
    def __init__(self, reading: Reading, leaning: Vectors) -> None:
        self._reading, self._leaning = reading, leaning
        self._lines: dict[int, Line | None] = {}

    def quote(self, index: int, most: int) -> Quote:
        line = self._line(index) if most and index >= 0 else None
        if not line or line.form not in ("sentence", "point") or line.words < _FEWEST_WORDS:
            return ()
        phrases = phrases_of(self._reading.document.language)
        if line.needs_date or line.qualifier is not None or phrases.empty.search(line.folded):
            return ()
        text = line.unit.text[_LIST_MARK:]
        if text.count(")") > line.unit.text.count("("):
            return ()
        leans = line.leans or phrases.refers_back.search(line.folded) is not None
        if (lead_in := self._lead_in(index)) is not None:
            # Without "We expect:", its figures would read as this year's.
            is_forecast = self._reading.terms.has("expectation", "guidance")[lead_in]
            is_needed = leans or is_forecast or self._leaning[index] > _LEANS / 2
            return (lead_in, index) if is_needed else (index,)
        # Nothing comes before the first sentence under a heading, so it can lean on nothing.
        has_before = index > 0 and self._reading.units[index - 1].kind != "heading"
        if not leans and (self._leaning[index] < _LEANS or not has_before):
            return (index,)
        before = self.quote(index - 1, most - 1) if self._follows(index) else ()
        return before and (*before, index)

    def _line(self, index: int) -> Line | None:
        if index not in self._lines:
            reading = self._reading
            is_highlight = reading.units[index].section.role == "highlights"
            wanted = {index: is_highlight}
            lines = quotable_lines(reading.document, reading.units, reading.words, wanted)
            self._lines[index] = lines[0] if lines else None
        return self._lines[index]

    def _follows(self, index: int) -> bool:
        units = self._reading.units
        return index > 0 and units[index].block - units[index - 1].block <= 1

    def _lead_in(self, index: int) -> int | None:
        """The sentence that opens the list, if it is about this year and stands on its own."""
        above = self._reading.lead_ins.get(index)
        line = None if above is None else self._line(above)
        return above if line and not (line.leans or line.needs_date) else None
