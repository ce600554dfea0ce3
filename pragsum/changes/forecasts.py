"""What a report says of the company's next year."""

import re
from typing import NamedTuple

from pragsum.briefs.model import Brief
from pragsum.changes.words import risk_words, words_for
from pragsum.documents.model import Document
from pragsum.documents.paragraphs import Sentence, paragraphs_with, sentences_in
from pragsum.documents.search import searchable
from pragsum.outline import Part, outline_of
from pragsum.text.folding import fold

# In characters.
_SHORTEST, _LONGEST = 40, 450
# What is forecast stands as near to the word for it.
_NEAR = 75
_FORECAST_FIGURES = (
    "revenue", "operating_profit", "pretax_profit", "net_profit", "eps", "operating_cash_flow",
    "capex",
)  # fmt: skip
# Where a company gives its own outlook, and where else it may put a number on one.
_OWN_VOICE: tuple[Part, ...] = ("outlook", "letter", "highlights")
_NARRATIVE: tuple[Part, ...] = (*_OWN_VOICE, "review", "business", "other")
_YEAR = re.compile(r"\b20\d\d\b")
_AMOUNT = re.compile(r"[$€£] ?\d|\d ?(?:%|€|per cent|percent|mi[lo]|mrd)")


class Forecast(NamedTuple):
    text: str
    page: int | None
    # The figures that it is about.
    names: list[str]
    merit: int


def find_forecasts(document: Document, brief: Brief) -> list[Forecast]:
    """Sentences on how the whole company will do in the whole next year, the best first."""
    text, outline = searchable(document), outline_of(document)
    words = words_for(document.language, "outlook")
    in_brief = " ".join(one.text for one in brief.passages if one.topic == "outlook")
    found = []
    for start, end in paragraphs_with(text, words.data["needles"]):
        part = outline.part_at(text.block_at(start))
        before = ""
        for sentence in sentences_in(text, start, end) if part in _NARRATIVE else ():
            standing = (sentence.text in in_brief) + (part in _OWN_VOICE)
            if forecast := _as_forecast(sentence, standing, document):
                found.append(_after(before, forecast, document.language))
            before = sentence.text
    return sorted(found, key=lambda one: -one.merit)


def _after(before: str, forecast: Forecast, language: str | None) -> Forecast:
    """After a sentence on a segment's figure, a forecast of that figure may be the segment's."""
    text, figures = fold(before), words_for(language, "figures")
    is_on_its_figure = any(figures[name].search(text) for name in forecast.names)
    is_doubtful = is_on_its_figure and words_for(language, "outlook")["unrelated"].search(text)
    return forecast._replace(merit=forecast.merit - 1) if is_doubtful else forecast


def _as_forecast(sentence: Sentence, standing: int, document: Document) -> Forecast | None:
    """Outside the company's own outlook, a forecast must name a figure."""
    if not (_SHORTEST <= len(sentence.text) <= _LONGEST and sentence.is_closed):
        return None
    language, text = document.language, fold(sentence.text)
    words = words_for(language, "outlook")
    verb = words["forecast"].search(text) or words["hope"].search(text)
    is_a_fragment = sentence.text[0].islower() or risk_words(language)["leaning"].match(text)
    if not verb or is_a_fragment or words["unrelated"].search(text):
        return None
    names = _figures_near(verb, language)
    if not (
        _is_on_next_year(text, document) or (names and standing > 1 and not _YEAR.search(text))
    ):
        return None
    has_amount = bool(names and _AMOUNT.search(text))
    is_its_own = words["company"].search(text, 0, verb.end())
    is_general = is_its_own and words["prospects"].search(text, verb.start(), verb.end() + _NEAR)
    if (names and (has_amount or is_its_own or standing)) or (is_general and standing):
        page = searchable(document).page_at(sentence.start)
        return Forecast(sentence.text, page, names, 3 * bool(names) + 2 * has_amount + standing)
    return None


def _is_on_next_year(text: str, document: Document) -> bool:
    year = str((document.fiscal_year or 0) + 1)
    in_words = words_for(document.language, "outlook")["next_year"].search(text)
    return bool(in_words or re.search(rf"{year}|(fy ?|/){year[2:]}\b", text))


def _figures_near(verb: re.Match[str], language: str | None) -> list[str]:
    """The company's own: "mining capex" and "sales of gas" are not."""
    text, words, names = verb.string, words_for(language, "outlook"), words_for(language, "figures")
    return [
        name
        for name in _FORECAST_FIGURES
        if (found := names[name].search(text, max(0, verb.start() - _NEAR), verb.end() + _NEAR))
        and words["before_a_figure"].search(text, 0, found.start())
        and not words["of_a_part"].match(text, found.end())
    ]
