"""Whether a sentence is about an earlier year than the report's."""

import math
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from pragsum.documents.model import Document
from pragsum.outline import outline_of
from pragsum.ranking.cues import cues_of
from pragsum.text.folding import fold_words
from pragsum.text.sentences import split_sentences

_Time = Literal["earlier", "current", "undated"]
# "2021", "2020/21" and "FY21". It starts with a set of characters, which makes the search quick.
_YEAR = re.compile(
    r"[12F](?<![\d£$€.,].)(?:(?:(?<=1)9|(?<=2)0)\d\d(?:[/–-](?P<next>\d\d))?|Y ?(?P<short>\d\d))"
    r"(?!\d|[.,]\d)(?P<colon>\*? ?:)?"
)
_FISCAL_YEAR = re.compile(r"(?:[Ff]iscal(?: [Yy]ear)? |FY ?)\d")
_CLAUSE_BREAK = re.compile(r"\D[,;] ")
_NEARBY_CHARACTERS = 60
# A year that ends up to this month may bear the name of the calendar year before.
_LAST_MONTH_OF_OLD_NAME = 3


class _Report(NamedTuple):
    language: str | None
    # When its year ends.
    year: int
    month: int


def names_another_year(document: Document, sentence: str) -> bool:
    """Whether it dates itself to an earlier year, and doesn't only compare with one."""
    report = _report_of(document)
    return report is not None and _time_of(report, sentence) == "earlier"


def is_about_another_year(document: Document, block: int, start: int, end: int) -> bool:
    """Also where it has no date, and the text or the title before it is about an earlier year."""
    report, text = _report_of(document), document.blocks[block].text
    if report is None:
        return False
    above = document.blocks[block - 1].text if block else ""
    title = outline_of(document).title_at(block) or ""
    if min(_first_year(text), _first_year(above), _first_year(title)) >= report.year:
        return False
    if (time := _time_of(report, text[start:end])) != "undated":
        return time == "earlier"
    time = _last_time_in(report, text[:start])
    if time == "undated" and _opens_in_past_perfect(report, text):
        time = _last_time_in(report, above)
    if time == "undated":
        time = _time_of(report, title, is_title=True)
    return time == "earlier" and _is_in_past_tense(report, text[start:end])


def _report_of(document: Document) -> _Report | None:
    """With no date known, the month is taken as January, which leaves the most years in doubt."""
    if end := document.period_end:
        return _Report(document.language, int(end[:4]), int(end[5:7]))
    return _Report(document.language, document.fiscal_year, 1) if document.fiscal_year else None


def _last_time_in(report: _Report, text: str) -> _Time:
    """Of the last dated sentence, unless one after it has returned to the present."""
    years = _years_in(text)
    if not years or min(years) >= report.year:
        return "current" if years else "undated"
    for start, end in reversed(split_sentences(text, report.language)):
        if (time := _time_of(report, text[start:end])) != "undated":
            return time
        if _speaks_of_present(report, text[start:end]):
            return "current"
    return "undated"


def _speaks_of_present(report: _Report, sentence: str) -> bool:
    return cues_of(report.language).present.search(fold_words(sentence)) is not None


def _is_in_past_tense(report: _Report, sentence: str) -> bool:
    has_past_verb = cues_of(report.language).past.search(fold_words(sentence)) is not None
    return has_past_verb and not _speaks_of_present(report, sentence)


def _opens_in_past_perfect(report: _Report, paragraph: str) -> bool:
    opening = fold_words(paragraph[:_NEARBY_CHARACTERS])
    return cues_of(report.language).past_perfect.search(opening) is not None


@lru_cache(maxsize=256)
def _time_of(report: _Report, text: str, *, is_title: bool = False) -> _Time:
    years = _years_in(text)
    if not years:
        return "undated"
    latest = max(years)
    if latest >= report.year:
        return "current"
    if latest == report.year - 1 and not _is_year_before_over(report, text):
        return "current"
    dates = _dates_title if is_title else _dates_sentence
    if any(dates(report, match) for match in _YEAR.finditer(text) if not match["colon"]):
        # "It opened in 2016 and now employs 90" ends in the present.
        return "current" if not is_title and _speaks_of_present(report, text) else "earlier"
    return "current" if latest == report.year - 1 else "undated"


def _is_year_before_over(report: _Report, text: str) -> bool:
    """In a year to June, "2021" may mean last autumn, but not as "fiscal 2021" or against 2020."""
    is_fiscal = len(_years_in(text)) > 1 or _FISCAL_YEAR.search(text) is not None
    return report.month == 12 or (is_fiscal and report.month > _LAST_MONTH_OF_OLD_NAME)


@lru_cache(maxsize=16)
def _first_year(text: str) -> float:
    """The earliest year that could date the text. A year before a colon labels a comparative."""
    matches = _YEAR.finditer(text)
    return min([_year(match) for match in matches if not match["colon"]], default=math.inf)


def _years_in(text: str) -> frozenset[int]:
    return frozenset(map(_year, _YEAR.finditer(text)))


def _year(match: re.Match[str]) -> int:
    if match["short"]:
        return 2000 + int(match["short"])
    year = int(match[0][:4])
    return year + (match["next"] == f"{(year + 1) % 100:02}")


def _dates_sentence(report: _Report, year: re.Match[str]) -> bool:
    """As "in 2021" does in the main clause, and "since 2021" and "the 2021 plan" do not."""
    cues, before = cues_of(report.language), year.string[: year.start()]
    words = f"{fold_words(before[-_NEARBY_CHARACTERS:])} "
    if cues.comparison.search(words) or not cues.dating.search(words):
        return False
    return not _CLAUSE_BREAK.search(before) or _dates_title(report, year)


def _dates_title(report: _Report, year: re.Match[str]) -> bool:
    """As the first year does in "2021 compared with 2020"."""
    earlier = next(
        (m for m in _YEAR.finditer(year.string, year.end()) if _year(m) < _year(year)), None
    )
    between = f"{fold_words(year.string[year.end() : earlier.start()])} " if earlier else ""
    return cues_of(report.language).comparison.search(between) is not None
