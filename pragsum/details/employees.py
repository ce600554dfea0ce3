"""The number of the group's employees, from among the headcounts that a report gives."""

import re
from collections.abc import Iterator
from functools import cache

from pragsum.details.headcount_tables import table_headcounts
from pragsum.details.headcounts import NUMBER, Headcount, Strength, parse_count, words_of
from pragsum.documents.metadata.dates import YEAR
from pragsum.documents.metadata.dating import days_before_end
from pragsum.documents.model import Document
from pragsum.documents.paragraphs import Sentence, paragraphs_with, sentences_in
from pragsum.documents.search import SearchableDocument, searchable
from pragsum.outline import Outline, Span, outline_of
from pragsum.summary import Detail
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms

_YEAR = re.compile(YEAR)
_ASIDE = re.compile(r"\([^()]*\)|[¹²³⁴-⁹*]")
_GROUP = re.compile(r"(?<!\\)\((?!\?)")
_NUMBER = re.compile(NUMBER)
# An average and a count at the year's end differ, but a part of the group is smaller still.
_SAME_WORKFORCE = 0.7
# In characters.
_A_NOTE = 5000
# In days before the period's end.
_EARLIER_YEARS = range(200, 100 * 365)


def find_employees(document: Document) -> Detail | None:
    report, outline = searchable(document), outline_of(document)
    counts = [
        count
        for count in (*table_headcounts(report), *_sentence_headcounts(report))
        if _is_of_the_group(outline.span_at(report.block_at(count.start)))
    ]
    counts = _unless_a_table_is_unread(counts, report, outline)
    # The parent, a segment and a union have headcounts too, and the group's is the largest.
    credible = [count for count in counts if count.value and _is_credible(count, counts)]
    if len(counts) == 1 and outline.part_at(report.block_at(counts[0].start)) == "letter":
        # A chair who thanks "our 400 employees" means them all.
        credible = [count for count in counts if count.value]
    largest = max((count.value for count in credible), default=0)
    whole = [count for count in credible if count.value >= _SAME_WORKFORCE * largest]
    best = max(whole, key=lambda count: (count.strength, -count.start), default=None)
    return best and Detail(best.value, report.page_at(best.start), best.text)


def _is_of_the_group(span: Span) -> bool:
    return span.part not in ("appended", "contents") and span.entity != "parent"


def _unless_a_table_is_unread(
    counts: list[Headcount], report: SearchableDocument, outline: Outline
) -> list[Headcount]:
    """Where the group's note can't be read, other tables and later sentences are of its parts."""
    in_notes = [one for one in counts if outline.part_at(report.block_at(one.start)) == "notes"]
    tables = [one for one in in_notes if one.strength in (Strength.UNREAD, Strength.TABULATED)]
    if not tables or tables[0].strength != Strength.UNREAD:
        return counts
    note = range(tables[0].start - _A_NOTE, tables[0].start + _A_NOTE)
    return [
        one
        for one in counts
        if one.start in note or (one.start < note.start and one.strength != Strength.TABULATED)
    ]


def _is_credible(count: Headcount, counts: list[Headcount]) -> bool:
    """A passing mention needs another that agrees with it."""
    return count.strength > Strength.MENTIONED or any(
        other.text != count.text and abs(other.value - count.value) <= 0.05 * count.value
        for other in counts
    )


def _sentence_headcounts(report: SearchableDocument) -> Iterator[Headcount]:
    words = words_of(report.document.language)
    for start, end in paragraphs_with(report, words.data["needles"]):
        for sentence in sentences_in(report, start, end):
            is_row = "\t" in report.text[sentence.start : sentence.end]
            if is_row or not words["people"].search(fold(sentence.text)):
                continue
            if count := _headcount_in(sentence, report.document):
                yield count


def _headcount_in(sentence: Sentence, document: Document) -> Headcount | None:
    words = words_of(document.language)
    text = " ".join(_ASIDE.sub(" ", fold(sentence.text)).split())
    matches = ((strength, each.search(text)) for strength, each in _patterns(document.language))
    strength, match = next((pair for pair in matches if pair[1]), (Strength.MENTIONED, None))
    if match is None or not _is_own(match, document, words):
        return None
    back = min(days_before_end(text, document), default=None)
    number = _this_years(_NUMBER.findall(match[1]) or [match[1]], text)
    # A year or a note's number may stand before "Employees".
    is_label = _YEAR.fullmatch(number) or (match.start() == 0 and len(number) < 3)
    if (is_label and strength == Strength.MENTIONED) or back in _EARLIER_YEARS:
        return None
    if strength == Strength.STATED and back is not None and back <= 7:
        strength = Strength.DATED
    value = parse_count(number, document.language)
    return Headcount(strength, value, sentence.start, sentence.text)


def _is_own(match: re.Match[str], document: Document, words: Terms) -> bool:
    """A report also gives the headcounts of its customers, its industry and its own parts."""
    lead = match.string[: match.end()]
    name = fold(document.company or "").split()[:1]
    return (
        (words["own"].search(lead) is not None or any(word.strip(",") in lead for word in name))
        and not words["not_own"].search(lead)
        and not words["part_follows"].match(match.string, match.end())
    )


def _this_years(numbers: list[str], text: str) -> str:
    """Of "150, 120 and 83 employees in 2020, 2021 and 2022", the last."""
    years = _YEAR.findall(text)
    return numbers[-1] if len(years) > 1 and years[0] < years[-1] else numbers[0]


@cache
def _patterns(language: str | None) -> list[tuple[Strength, re.Pattern[str]]]:
    """Each has the number as its one group."""
    words = words_of(language)
    numbers = "|".join([NUMBER, *words.data["small_numbers"]])
    count = rf"(?:(?:{words.source('about')}) )*(?<![\w.,£$€-])(?<!\d )"
    count += rf"((?:{numbers})(?:(?:,|,? and) {NUMBER}){{0,2}})\+?(?![\w%]|[.,]\d)"
    marked = _GROUP.sub("(?:", f"({words.source('kinds')})"), f"({words.source('people')})"
    people = rf"(?:{marked[0]},? ){{0,4}}{_GROUP.sub('(?:', marked[1])}"
    return [
        (
            strength,
            words.compile(_GROUP.sub("(?:", source).replace("#", count).replace("@", people)),
        )
        for strength, key in ((Strength.STATED, "stated"), (Strength.MENTIONED, "mentioned"))
        for source in words.data[key]
    ]
