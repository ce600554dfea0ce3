"""The symbol under which a company's shares trade, as its report gives it."""

import re
from functools import cache

from pragsum.documents.model import Document
from pragsum.languages import language_data

# A report gives its symbol on the cover, in its part on the share, or in the directory at its end.
_REACH_FROM_START, _REACH_FROM_END = 400_000, 10_000
# What stands before a colon is an exchange, as in "LSE:TWT".
_SYMBOL = r"([A-Z][A-Z0-9]{0,5})\b(?!:)"
_AFTER_CUE = re.compile(
    rf"""(?:\(s\)|s)?(?:[^.\n]{{0,50}}? is)?[\s:“"‘'«]{{0,4}}{_SYMBOL}(?! [A-Z]{{2}})"""
)
# On the cover of a filing with the SEC, the cue heads a column of a table.
_IN_COLUMN = re.compile(rf"(?s)(?:\(s\)|s)?:?[\t\n].{{0,300}}?[\t\n]{_SYMBOL}[\t\n]")


def find_ticker(document: Document) -> str | None:
    """Only the first is taken from the text, as later ones may be other companies'."""
    tagged = [f.value for f in document.facts if f.concept.endswith("TradingSymbol")]
    if tagged:
        return str(tagged[0])
    whole = document.text
    text = whole[:_REACH_FROM_START] + whole[_REACH_FROM_START:][-_REACH_FROM_END:]
    ends = sorted(found.end() for cue in _cues(document.language) for found in cue.finditer(text))
    for end in ends:
        if symbol := _AFTER_CUE.match(text, end) or _IN_COLUMN.match(text, end):
            return symbol[1]
    return None


@cache
def _cues(language: str | None) -> list[re.Pattern[str]]:
    """Each lacks its first letter, whose case varies: a plain string is found far sooner."""
    listed = (language_data(code, "questions")["ticker_cues"] for code in (language, "en"))
    cues = {cue[1:] for each in listed for cue in each.split(", ")}
    return [re.compile(re.escape(cue)) for cue in sorted(cues | set(map(str.upper, cues)))]
