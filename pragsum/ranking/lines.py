"""Which units a reader could be shown: whole sentences, list items and labeled figures."""

import re
from collections.abc import Sequence
from typing import Literal

import msgspec

from pragsum.outline.model import NO_LABEL
from pragsum.ranking.cues import cues_of
from pragsum.ranking.lexicon import Words
from pragsum.ranking.sections import LETTERS, NEVER_QUOTED
from pragsum.ranking.units import Unit
from pragsum.retrieval.vectors import Vectors
from pragsum.text.folding import fold_words
from pragsum.text.lists import split_list_mark

# A point is a list item, or a line of highlights that has no full stop. A lead-in ends in a
# colon or a question mark.
Form = Literal["sentence", "point", "lead_in", "heading"]

_ENDS_SENTENCE = re.compile(r"""[.!?;。！？] ?["'”’“»)]{0,2}[¹²³⁴-⁹]?$""")
_STARTS_LINE = re.compile(r"""(?!\(\d)["'“‘„«(¿¡+]? ?[\w£$€]""")
_FOOTNOTE = re.compile(r"\(?[¹²³⁴-⁹†‡]|\(?[1-9]\)? [A-ZΑ-Ω]\w+:? [^\W\d]")
_STARRED_WORD = re.compile(r"[\w)] ?\*")
_BARE_NUMBER = r"[(+–-]?[\d.,]*\d\)?"
_NUMBER_COLUMNS = re.compile(rf"(?:(?<!\S){_BARE_NUMBER} ){{3}}{_BARE_NUMBER}(?!\S)|\.{{5}}|_{{4}}")
# A unit in brackets heads a chart or a column, and numbers side by side come from one.
_CAPTION = re.compile(
    r"^\(.*\)$|^[A-Z]{0,2} ?[£$€] ?[^\W\d]|\((?:%|[A-Z]{0,2}[£$€]\W?(?:000s?|[^\W\d]*))\)"
    rf"|(?<!\S){_BARE_NUMBER} {_BARE_NUMBER}(?!\S)"
)
_FIGURE = re.compile(r"\d+[.,]\d+")
_PAGE_NUMBER = re.compile(r"^\d{1,3} [A-ZΑ-Ω]| \d{1,3}$")
_LONGEST_SENTENCE = 120
_LONGEST_HEADING = 12
_LONGEST_POINT = 40
_FEWEST_WORDS = 3
_SHORTEST_CLAIM = 5
_LONGEST_PARTICLE = 3
_NOTE_NUMBERS = frozenset("123456")
_SHORT_NOTE = 100
_FOOTNOTE_REACH = 30
# In sentences.
_LONGEST_FOOTNOTE = 4
_REPEATED_SHARE = 0.7


class Line(msgspec.Struct, frozen=True):
    """A unit that may stand in a summary."""

    unit: Unit
    # Its place among the units.
    index: int
    form: Form
    words: int
    folded: str
    # It needs the line before: it starts with "However", say, or is a figure under its label.
    leans: bool


def showable_lines(
    units: Sequence[Unit], words: Words, wanted: dict[int, bool], language: str | None
) -> list[Line]:
    """`wanted` has the indexes of the units to look at, and whether each is among highlights."""
    cues = cues_of(language)
    amounts = (words.sign("money") + words.sign("percent") + words.sign("amount")).tolist()
    # A bare percentage under a name is the legend of a pie chart.
    is_result = words.has("money", "amount", "revenue", "profit", "dividend", "change").tolist()
    numbers = (words.sign("number") - words.sign("year")).tolist()
    lines = []
    for index, is_highlight in wanted.items():
        unit = units[index]
        if unit.section.role in NEVER_QUOTED or _is_footnote(units, index, is_highlight):
            continue
        is_highlight = is_highlight and (bool(is_result[index]) or not amounts[index])
        marked = unit.kind == "list_item" and not unit.start and split_list_mark(unit.text)
        text = marked[1] if marked else unit.text
        form = _form(units, index, text, int(numbers[index]), int(amounts[index]), is_highlight)
        if form and not cues.boilerplate.search(folded := fold_words(text)):
            lacks_subject = starts_low(text) or (form == "point" and text.islower())
            leans = form != "heading" and (lacks_subject or bool(cues.connective.match(folded)))
            lines.append(Line(unit, index, form, len(unit.text.split()), folded, leans))
    return lines


def without_repeats(lines: Sequence[Line], worth: Vectors) -> list[Line]:
    """Of lines that say the same in the same words, keeps the one that is worth most."""
    values = worth.tolist()
    seen: set[tuple[str, ...]] = set()
    seen_figures: set[str] = set()
    kept = []
    for line in sorted(lines, key=lambda line: -values[line.index]):
        words = line.folded.split()
        phrases: set[tuple[str, ...]] = set(
            zip(words, words[1:], words[2:], words[3:], strict=False)
        )
        phrases = phrases or {tuple(words)}
        figures = set(_FIGURE.findall(line.unit.text))
        if len(seen & phrases) < _REPEATED_SHARE * len(phrases) or not figures <= seen_figures:
            seen |= phrases
            seen_figures |= figures
            kept.append(line)
    return sorted(kept, key=lambda line: line.index)


def _form(
    units: Sequence[Unit], index: int, text: str, numbers: int, amounts: int, is_highlight: bool
) -> Form | None:
    unit, words = units[index], text.split()
    size, is_item = len(words), len(text) < len(unit.text)
    # Salutations and signatures, and a title that is repeated on a later page.
    is_formality = unit.label is not NO_LABEL and (
        unit.title_role is None or (unit.title_role == unit.section.role and unit.depth > 0)
    )
    if is_formality or _is_debris(text, words, numbers, amounts):
        return None
    if not is_item and (starts_low(text) or (index and _breaks_off(units[index - 1]))):
        return None
    if is_item and _ENDS_SENTENCE.search(text):
        return "point"
    # A few words in capitals that end in a stop are a name: "ACME HOLDINGS, INC."
    is_name = size < 2 * _SHORTEST_CLAIM and sum(map(str.isupper, text)) > sum(
        map(str.islower, text)
    )
    fewest = 2 * _SHORTEST_CLAIM if is_name and not amounts else _FEWEST_WORDS
    if unit.kind in ("paragraph", "list_item") and size >= fewest:
        if _ENDS_SENTENCE.search(text):
            return "lead_in" if text.endswith("?") else "sentence"
        if text.endswith(":"):
            return "lead_in"
    if unit.start or _goes_on(units, index, words[-1], is_item):
        return None
    has_figure = numbers > 0 and amounts > 0
    if _CAPTION.search(text) or (not has_figure and _PAGE_NUMBER.search(text)):
        return None
    if unit.kind == "table_row":
        # One amount needs no column heading to be understood.
        stands_alone = has_figure and numbers == 1 and text[0].isupper() and size > 2
        return "point" if stands_alone and is_highlight else None
    if is_item:
        return "point" if size >= _FEWEST_WORDS else None
    if is_highlight and unit.label is NO_LABEL and _FEWEST_WORDS <= size <= _LONGEST_POINT:
        has_label = not text.islower() or (index and units[index - 1].kind == "heading")
        if has_figure and has_label:
            return "point"
        if size >= _SHORTEST_CLAIM and text[0].isupper() and words[1].islower() and text[-1] != ")":
            return "point"
    return (
        "heading" if unit.kind == "heading" and size <= _LONGEST_HEADING and not numbers else None
    )


def _is_debris(text: str, words: list[str], numbers: int, amounts: int) -> bool:
    size = len(words)
    if (
        size > _LONGEST_SENTENCE
        or not _STARTS_LINE.match(text)
        or 2 * numbers > size + min(amounts, 2)
    ):
        return True
    # Letter spacing leaves words in pieces.
    if size > _SHORTEST_CLAIM and len(text) < 3.3 * size:
        return True
    return _NUMBER_COLUMNS.search(text) is not None if numbers > 3 or ".." in text else False


def starts_low(text: str) -> bool:
    return text[0].islower() and text.partition(" ")[0].islower()


def _dangles(word: str) -> bool:
    is_particle = word.isalpha() and word.islower() and 1 < len(word) <= _LONGEST_PARTICLE
    return is_particle or word.endswith((",", "-", "&"))


def _breaks_off(unit: Unit) -> bool:
    """Whether a paragraph stops in mid-sentence, so that what follows is the rest of it."""
    is_long = unit.text.count(" ") > _SHORTEST_CLAIM
    return unit.kind == "paragraph" and is_long and _dangles(unit.text.rpartition(" ")[2])


def _goes_on(units: Sequence[Unit], index: int, last_word: str, is_item: bool) -> bool:
    """Whether a line with no full stop is only the start of a sentence."""
    unit = units[index]
    following = [other for other in units[index + 1 : index + 3] if len(other.text) > 2]
    if is_item and following and following[0].kind == "list_item":
        return False
    if unit.text.count("“") > unit.text.count("”") + unit.text.count("„"):
        return True
    return _dangles(last_word) or any(starts_low(other.text) for other in following[:1])


def _is_footnote(units: Sequence[Unit], index: int, is_highlight: bool) -> bool:
    for _ in range(_LONGEST_FOOTNOTE):
        index -= index > 0 and units[index].start > 0
    text = units[index].text
    if text.startswith("*"):
        earlier = units[max(0, index - _FOOTNOTE_REACH) : index]
        return any(_STARRED_WORD.search(unit.text) for unit in earlier)
    # In plain text, a note's raised number is a line of its own.
    is_numbered = index > 0 and units[index - 1].text in _NOTE_NUMBERS
    # In a letter, that is more likely a page number, unless the note is very short.
    may_be_note = units[index].section.role not in LETTERS or len(text) < _SHORT_NOTE
    if is_highlight and is_numbered and may_be_note and text.endswith("."):
        return True
    return units[index].start == 0 and _FOOTNOTE.match(text) is not None
