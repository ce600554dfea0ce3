"""A report's own reason for changing its comparatives."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pragsum.changes.model import Change
from pragsum.changes.report import Report
from pragsum.changes.words import risk_words, words_for
from pragsum.documents.paragraphs import Sentence, paragraph_at, paragraphs_with, sentences_in
from pragsum.documents.search import searchable
from pragsum.figures.definitions import FIGURES
from pragsum.figures.model import Line
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms
from pragsum.topics.amounts import read_amounts

# In characters.
_SHORTEST, _LONGEST, _LONGEST_WITH_ITS_LEAD = 40, 600, 900
# A sentence that last year's report had too is standard wording. It is known by its start.
_START = 120
# A wrong reason is worse than none.
_ENOUGH_MERIT = 2
_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d-])")
# A sale of a business takes it out of these, but leaves the net profit as it was.
_CONTINUING = ("revenue", "operating_profit", "pretax_profit")


class Reason(NamedTuple):
    quotation: str
    page: int | None
    # In our own words, where the quotation is only a line's label.
    remark: str = ""


def find_reasons(old: Report, new: Report, changes: Sequence[Change]) -> list[Reason | None]:
    """For each change. An error comes first, and then a sentence that has the very difference."""
    errors = [one for one in new.brief.warnings if one.kind == "restatement" and one.text]
    error = Reason(errors[0].text or "", errors[0].page) if errors else None
    words = _words(new, "reasons")
    sentences = list(_new_sentences(old, new, words.data["needles"]))
    figures = [str(change.subject) for change in changes]
    names = _words(new, "figures")
    fitting = [names.compile("|".join(map(names.source, figures)))]
    fitting += [words["moves_revenue"]] * 2 * ("revenue" in figures)
    general = _best(new, sentences, words, fitting, _ENOUGH_MERIT)
    sold = _discontinued_line(old, new, words) if "revenue" in figures else None
    return [
        _if_it_fits(error, change, names)
        or _with_the_difference(new, change, sentences, words)
        or _if_it_fits(general, change, names)
        or (sold if change.subject in _CONTINUING else None)
        for change in changes
    ]


def _if_it_fits(reason: Reason | None, change: Change, names: Terms) -> Reason | None:
    """A reason that speaks only of the cash flow statement explains no other."""
    text = fold(reason.quotation) if reason else ""
    named = {FIGURES[name].statement for name in FIGURES if names[name].search(text)}
    is_elsewhere = named == {"cash_flow"} and FIGURES[change.subject or ""].statement not in named
    return None if is_elsewhere else reason


def find_split(old: Report, new: Report) -> Reason | None:
    words = _words(new, "splits")
    return _best(new, list(_new_sentences(old, new, words.data["needles"])), words, [], 1)


def _words(report: Report, table: str) -> Terms:
    return words_for(report.document.language, table)


def _new_sentences(old: Report, new: Report, needles: list[str]) -> Iterator[Sentence]:
    """Those of the paragraphs with a needle that may tell of last year, and are not last year's."""
    report, earlier = searchable(new.document), old.risks.text.text
    for start, end in paragraphs_with(report, needles):
        for one in sentences_in(report, start, end):
            latest = max(map(int, _YEAR.findall(one.text)), default=9999)
            is_whole = _SHORTEST <= len(one.text) <= _LONGEST and one.is_closed
            if is_whole and latest >= (old.year or 0) and one.text[:_START] not in earlier:
                yield one


def _best(
    new: Report, sentences: list[Sentence], words: Terms, fitting: list[re.Pattern[str]], least: int
) -> Reason | None:
    """Of those that say both that figures were changed and why."""
    signs = [*map(words.compile, words.data["better"]), *fitting]
    scored = [
        (sum(bool(sign.search(text)) for sign in signs), -one.start, one)
        for one in sentences
        if words["stated"].search(text := fold(one.text))
        and words["cause"].search(text)
        and not words["unrelated"].search(text)
    ]
    merit, _, best = max(scored, default=(0, 0, None))
    if best is None or merit < least:
        return None
    return Reason(best.text.lstrip("•*–- "), searchable(new.document).page_at(best.start))


def _with_the_difference(
    new: Report, change: Change, sentences: list[Sentence], words: Terms
) -> Reason | None:
    if FIGURES[change.subject or ""].is_per_share:
        return None
    difference = abs((change.new_value or 0) - (change.old_value or 0))
    for one in sentences:
        if words["changed"].search(fold(one.text)) and _has_amount(one.text, difference, new):
            return _with_its_lead(new, one)
    return None


def _has_amount(text: str, amount: float, report: Report) -> bool:
    amounts = read_amounts([text], report.document.language)
    return bool((amounts.equal(amount) & amounts.of("money")).any())


def _with_its_lead(new: Report, sentence: Sentence) -> Reason:
    """A sentence that points back needs the one before it."""
    report, start = searchable(new.document), sentence.start
    if risk_words(new.document.language)["leaning"].match(fold(sentence.text)):
        earlier = list(sentences_in(report, paragraph_at(report, start)[0], start))
        leads = [one for one in earlier if one.start < start]
        if leads and len(leads[-1].text) + len(sentence.text) < _LONGEST_WITH_ITS_LEAD:
            return Reason(f"{leads[-1].text} {sentence.text}", report.page_at(leads[-1].start))
    return Reason(sentence.text, report.page_at(start))


def _discontinued_line(old: Report, new: Report, words: Terms) -> Reason | None:
    """The income statement's line that has last year's result of a business that has gone since."""

    def lines(report: Report) -> list[Line]:
        statement = report.statements.statements["income_statement"]
        found = statement.lines if statement else ()
        return [line for line in found if words["discontinued"].search(fold(line.label))]

    before = {line.values[0] for line in lines(old) if line.values}
    for line in lines(new):
        if line.measure == "money" and any(set(line.values[1:2]) - before):
            return Reason(
                line.label, line.page, "The later report shows discontinued operations apart."
            )
    return None
