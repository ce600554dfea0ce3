"""Last year's outlook beside this year's result."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pragsum.changes.figures import figure_change
from pragsum.changes.model import Change
from pragsum.changes.report import Report
from pragsum.changes.words import risk_words, words_for
from pragsum.documents.paragraphs import Sentence, paragraphs_with, sentences_in
from pragsum.documents.search import searchable
from pragsum.outline import Part, outline_of
from pragsum.text.folding import fold

_MOST_FORECASTS = 3
# In characters.
_SHORTEST, _LONGEST = 40, 450
# What is forecast stands as near to the word for it.
_NEAR = 75
# An outlook that names no figure stands beside these.
_HEADLINE = ("revenue", "net_profit")
_FORECAST_FIGURES = (
    "revenue", "operating_profit", "pretax_profit", "net_profit", "eps", "operating_cash_flow",
    "capex",
)  # fmt: skip
# Where a company gives its own outlook, and where else it may put a number on one.
_OWN_VOICE: tuple[Part, ...] = ("outlook", "letter", "highlights")
_NARRATIVE: tuple[Part, ...] = (*_OWN_VOICE, "review", "business", "other")
_YEAR = re.compile(r"\b20\d\d\b")
_AMOUNT = re.compile(r"[$€£] ?\d|\d ?(?:%|€|per cent|percent|mi[lo]|mrd)")


class _Forecast(NamedTuple):
    merit: int
    sentence: Sentence
    # The figures that it is about.
    names: list[str]


def outlook_and_result(old: Report, new: Report) -> Iterator[Change]:
    """One forecast for each figure, or else the outlook for the year in general."""
    shown: list[str] = []
    found = 0
    for _, sentence, named in sorted(_forecasts(old), key=lambda one: -one.merit):
        is_covered = any(name in shown for name in named) if named else set(shown) - {"capex"}
        change = None if is_covered else _beside(sentence, named or _HEADLINE, old, new)
        if change and found < _MOST_FORECASTS:
            found += 1
            shown += named or _HEADLINE
            yield change


def _forecasts(report: Report) -> Iterator[_Forecast]:
    """Sentences on how the whole company will do over the whole of the next year."""
    text, outline = searchable(report.document), outline_of(report.document)
    words = words_for(report.document.language, "outlook")
    in_brief = " ".join(one.text for one in report.brief.passages if one.topic == "outlook")
    for start, end in paragraphs_with(text, words.data["needles"]):
        part = outline.part_at(text.block_at(start))
        for sentence in sentences_in(text, start, end) if part in _NARRATIVE else ():
            standing = (sentence.text in in_brief) + (part in _OWN_VOICE)
            if forecast := _as_forecast(sentence, standing, report):
                yield forecast


def _as_forecast(sentence: Sentence, standing: int, report: Report) -> _Forecast | None:
    """Outside the company's own outlook, a forecast must name a figure."""
    if not (_SHORTEST <= len(sentence.text) <= _LONGEST and sentence.is_closed):
        return None
    language, text = report.document.language, fold(sentence.text)
    words = words_for(language, "outlook")
    verb = words["forecast"].search(text) or words["hope"].search(text)
    is_a_fragment = sentence.text[0].islower() or risk_words(language)["leaning"].match(text)
    if not verb or is_a_fragment or words["unrelated"].search(text):
        return None
    names = _figures_near(verb, language)
    if not (_is_on_next_year(text, report) or (names and standing > 1 and not _YEAR.search(text))):
        return None
    has_amount = bool(names and _AMOUNT.search(text))
    is_its_own = words["company"].search(text, 0, verb.end())
    is_general = is_its_own and words["prospects"].search(text, verb.start(), verb.end() + _NEAR)
    if (names and (has_amount or is_its_own or standing)) or (is_general and standing):
        return _Forecast(3 * bool(names) + 2 * has_amount + standing, sentence, names)
    return None


def _is_on_next_year(text: str, report: Report) -> bool:
    year = str((report.year or 0) + 1)
    in_words = words_for(report.document.language, "outlook")["next_year"].search(text)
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


def _beside(forecast: Sentence, names: Sequence[str], old: Report, new: Report) -> Change | None:
    results = [change for name in names if (change := figure_change(name, old, new))][:2]
    if not results:
        return None
    return Change(
        "outlook",
        " ".join([*(result.statement for result in results), "Last year's outlook was:"]),
        forecast.text,
        results[0].subject,
        searchable(old.document).page_at(forecast.start),
        results[0].new_page,
    )
