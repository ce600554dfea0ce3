"""Whether a document is a report on one year, by weighing the evidence on each side."""

import re
from datetime import date
from itertools import filterfalse

from pragsum.documents.metadata.cues import Cues
from pragsum.documents.metadata.excerpts import Excerpts
from pragsum.documents.metadata.periods import PeriodVotes, this_period
from pragsum.languages import known_languages
from pragsum.text.folding import fold

# What each piece of evidence counts. A mention of a period counts 1, and so does a report's term.
_TITLE, _OTHER_TERM = 10, 3
_MOST_FOR_MENTIONS = 15
_ENOUGH_FOR_A_PERIOD = 5
# A longer text needs one more of a report's terms for each so many characters.
_FEWEST_TERMS, _MOST_TERMS, _CHARACTERS_A_TERM = 2, 4, 2000
_TITLE_LINES = 8
_LONGEST_TITLE = 130
# In characters: where a contract, a press release and the like show what they are.
_OPENING, _CLOSE = 3000, 1000
# A line of the contents or of an invoice names a report too, but ends with a page or a price.
_LISTED = re.compile(r"\s(?:\d[\d,.']*[.,]\d\d(?<!\.\d\d\.\d\d)\W*|(?<=\t)\d{1,3})$")


def is_annual_report(excerpts: Excerpts, votes: PeriodVotes, cues: Cues) -> bool:
    """An extract of one counts, such as a chair's letter by itself."""
    opening = [line for line in excerpts.cover.split("\n")[:_TITLE_LINES] if _could_be_title(line)]
    headers = excerpts.furniture.split("\n")[:3]
    for_year, for_other_period = _weigh_periods(votes)
    # The first title decides. "Half-year financial report" holds an annual report's title too.
    for line in map(fold, [*filterfalse(_LISTED.search, opening), *headers]):
        if cues.genre["interim_titles"].search(line):
            # The year that an interim report mentions is as a rule the one before its period.
            if for_other_period or not _looks_back(votes):
                for_year /= 2
            for_other_period += _TITLE
            break
        if cues.title.search(line):
            for_year += _TITLE
            break
    if for_other_period >= _ENOUGH_FOR_A_PERIOD and for_other_period > for_year:
        return False
    for_year = min(for_year, _TITLE + _MOST_FOR_MENTIONS)
    return _is_report(excerpts, for_year, _weigh_other_genres(excerpts, opening, cues), cues)


def _could_be_title(line: str) -> bool:
    is_sentence = line.endswith(".") and len(line.split()) > 8
    return len(line) <= _LONGEST_TITLE and not is_sentence


def _looks_back(votes: PeriodVotes) -> bool:
    """Whether it names a shorter period, and that ended before its year did."""
    year_end, other_end = this_period(votes.years), this_period(votes.others)
    return other_end is not None and year_end is not None and other_end < year_end


def _weigh_periods(votes: PeriodVotes) -> tuple[float, float]:
    """A report looks back on earlier periods of any length, so the earlier one counts little."""
    year_end = this_period(votes.years) or date.min
    other_end = this_period(votes.others) or date.min
    for_year, for_other = votes.years[year_end], votes.others[other_end]
    # An annual report may mention a few weeks' trading after its year.
    if other_end > year_end and for_other + votes.unsaid[other_end] > for_year / 5:
        return for_year / 2 + votes.unsaid[year_end], for_other + votes.unsaid[other_end]
    if other_end != year_end:
        return for_year + votes.unsaid[year_end], 0
    # A year's last quarter ends with it, and a header mixes up the lengths of its two columns.
    return for_year, for_other / 2 if for_year > for_other / 3 else for_other


def _weigh_other_genres(excerpts: Excerpts, opening: list[str], cues: Cues) -> int:
    has_title = any(cues.genre["other_titles"].search(fold(line)) for line in opening)
    ends = fold(f"{excerpts.whole[:_OPENING]}\n{excerpts.whole[-_CLOSE:]}")
    return _TITLE * has_title + _OTHER_TERM * sum(term in ends for term in cues.other_terms)


def _is_report(excerpts: Excerpts, for_report: float, against: int, cues: Cues) -> bool:
    fewest = min(_MOST_TERMS, _FEWEST_TERMS + len(excerpts.whole) // _CHARACTERS_A_TERM)
    # In another language, to find none of a report's terms says nothing.
    needed = max(against, fewest if cues.language in known_languages() else 0)
    for synonyms in cues.genre.data["report_terms"]:
        if for_report >= needed:
            break
        for_report += excerpts.search.holds(synonyms.split("|"))
    return for_report >= needed
