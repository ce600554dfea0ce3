"""A report's own reason for changing its comparatives."""

import re
from collections.abc import Iterator, Sequence

from pragsum.changes.report import Report
from pragsum.documents.paragraphs import Sentence, paragraphs_with, sentences_in
from pragsum.documents.search import searchable
from pragsum.languages import language_data
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms

# In characters.
_SHORTEST, _LONGEST = 40, 600
# A sentence that last year's report had too is standard wording. It is known by its start.
_START = 120
# A wrong reason is worse than none.
_ENOUGH_MERIT = 2
_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d-])")


def find_reason(
    old: Report, new: Report, figures: Sequence[str], *, of_split: bool = False
) -> tuple[str, int | None] | None:
    """The quotation and its page. An error comes before any other reason."""
    if not of_split:
        for warning in new.brief.warnings:
            if warning.kind == "restatement" and warning.text:
                return warning.text, warning.page
    table = language_data(new.document.language, "changes")
    words = Terms(table["splits" if of_split else "reasons"])
    names = Terms(table["figures"])
    fitting = [names.compile("|".join(map(names.source, figures)))] if figures else []
    if "revenue" in figures:
        fitting += [words["moves_revenue"]] * 2
    earlier = old.risks.text.text
    scored = [
        (_merit(text, words) + sum(bool(sign.search(text)) for sign in fitting), -one.start, one)
        for one, text in _candidates(new, words)
        if one.text[:_START] not in earlier and not _is_of_earlier_years(text, old)
    ]
    merit, _, best = max(scored, default=(0, 0, None))
    if best is None or merit < (1 if of_split else _ENOUGH_MERIT):
        return None
    return best.text, searchable(new.document).page_at(best.start)


def _candidates(new: Report, words: Terms) -> Iterator[tuple[Sentence, str]]:
    report = searchable(new.document)
    for start, end in paragraphs_with(report, words.data["needles"]):
        for sentence in sentences_in(report, start, end):
            if _SHORTEST <= len(sentence.text) <= _LONGEST and sentence.is_closed:
                text = fold(sentence.text)
                is_stated = words["stated"].search(text) and words["cause"].search(text)
                if is_stated and not words["unrelated"].search(text):
                    yield sentence, text


def _is_of_earlier_years(text: str, old: Report) -> bool:
    return bool(old.year) and max(map(int, _YEAR.findall(text)), default=9999) < (old.year or 0)


def _merit(text: str, words: Terms) -> int:
    return sum(bool(words.compile(sign).search(text)) for sign in words.data["better"])
