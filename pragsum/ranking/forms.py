"""Whether a unit reads as a whole: a sentence, a list item, a labeled figure or a heading."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pragsum.outline.model import NO_LABEL
from pragsum.ranking.units import Unit

# A point is a list item, or a line of highlights that has no full stop. A lead-in ends in a
# colon or a question mark.
Form = Literal["sentence", "point", "lead_in", "heading"]

_ENDS_SENTENCE = re.compile(r"""[.!?;。！？] ?["'”’“»)]{0,2}[¹²³⁴-⁹]?$""")
_STARTS_LINE = re.compile(r"""(?!\(\d)["'“‘„«(¿¡+]? ?[\w£$€]""")
_BARE_NUMBER = r"[(+–-]?[\d.,]*\d\)?"
_NUMBER_COLUMNS = re.compile(rf"(?:(?<!\S){_BARE_NUMBER} ){{3}}{_BARE_NUMBER}(?!\S)|\.{{5}}|_{{4}}")
# A chart or a column is headed by a unit in brackets, and has numbers side by side.
_CAPTION = re.compile(
    r"^\(.*\)$|^[A-Z]{0,2} ?[£$€] ?[^\W\d]|\((?:%|[A-Z]{0,2}[£$€]\W?(?:000s?|[^\W\d]*))\)"
    rf"|(?<!\S){_BARE_NUMBER} {_BARE_NUMBER}(?!\S)"
)
_PAGE_NUMBER = re.compile(r"^\d{1,3} [A-ZΑ-Ω]| \d{1,3}$")
# In words.
_LONGEST_SENTENCE = 120
_LONGEST_HEADING = 12
_LONGEST_POINT = 40
_LONGEST_NAME = 9
_FEWEST_WORDS = 3
_SHORTEST_CLAIM = 5
# In characters.
_LONGEST_PARTICLE = 3
_SHORTEST_MEAN_WORD = 3.3


class UnitText(NamedTuple):
    """A unit's text without its list mark."""

    text: str
    words: list[str]
    is_item: bool
    # How many of its words are numbers other than years, and how many mark an amount.
    numbers: int
    amounts: int
    is_highlight: bool

    @property
    def has_figure(self) -> bool:
        return self.numbers > 0 and self.amounts > 0


def form_of(units: Sequence[Unit], index: int, line: UnitText) -> Form | None:
    """None for what a reader should not be shown."""
    unit = units[index]
    if _is_formality(unit) or _is_debris(line) or _continues_sentence(units, index, line):
        return None
    if form := _form_by_last_mark(unit, line):
        return form
    if unit.start or _is_unfinished(units, index, line) or _is_caption(line):
        return None
    if _is_point(units, index, line):
        return "point"
    is_short = len(line.words) <= _LONGEST_HEADING and not line.numbers
    return "heading" if unit.kind == "heading" and is_short else None


def starts_in_lower_case(text: str) -> bool:
    """A name such as "eBay" doesn't count."""
    return text[0].islower() and text.partition(" ")[0].islower()


def _is_formality(unit: Unit) -> bool:
    """A salutation, a signature, or a title that is repeated on a later page."""
    is_repeated_title = unit.title_role == unit.section.role and unit.depth > 0
    return unit.label is not NO_LABEL and (unit.title_role is None or is_repeated_title)


def _is_debris(line: UnitText) -> bool:
    text, size = line.text, len(line.words)
    is_mostly_numbers = 2 * line.numbers > size + min(line.amounts, 2)
    is_letter_spaced = size > _SHORTEST_CLAIM and len(text) < _SHORTEST_MEAN_WORD * size
    if size > _LONGEST_SENTENCE or is_mostly_numbers or is_letter_spaced:
        return True
    may_have_columns = line.numbers > 3 or ".." in text
    return not _STARTS_LINE.match(text) or (may_have_columns and bool(_NUMBER_COLUMNS.search(text)))


def _continues_sentence(units: Sequence[Unit], index: int, line: UnitText) -> bool:
    follows_break = index > 0 and _stops_mid_sentence(units[index - 1])
    return not line.is_item and (starts_in_lower_case(line.text) or follows_break)


def _stops_mid_sentence(unit: Unit) -> bool:
    is_long = unit.text.count(" ") > _SHORTEST_CLAIM
    return unit.kind == "paragraph" and is_long and _needs_next_word(unit.text.rpartition(" ")[2])


def _needs_next_word(word: str) -> bool:
    is_particle = word.isalpha() and word.islower() and 1 < len(word) <= _LONGEST_PARTICLE
    return is_particle or word.endswith((",", "-", "&"))


def _form_by_last_mark(unit: Unit, line: UnitText) -> Form | None:
    has_stop = _ENDS_SENTENCE.search(line.text) is not None
    if line.is_item and has_stop:
        return "point"
    is_text = unit.kind in ("paragraph", "list_item") and len(line.words) >= _FEWEST_WORDS
    if not is_text or _is_name(line):
        return None
    if line.text.endswith(("?", ":")):
        return "lead_in"
    return "sentence" if has_stop else None


def _is_name(line: UnitText) -> bool:
    """A few words in capitals, which may end in a stop: "ACME HOLDINGS, INC."."""
    if len(line.words) > _LONGEST_NAME or line.amounts:
        return False
    return sum(map(str.isupper, line.text)) > sum(map(str.islower, line.text))


def _is_unfinished(units: Sequence[Unit], index: int, line: UnitText) -> bool:
    """Whether a line with no full stop is only the start of a sentence."""
    text = units[index].text
    following = next((unit for unit in units[index + 1 : index + 3] if len(unit.text) > 2), None)
    if line.is_item and following and following.kind == "list_item":
        return False
    has_open_quote = text.count("“") > text.count("”") + text.count("„")
    is_continued = following is not None and starts_in_lower_case(following.text)
    return has_open_quote or is_continued or _needs_next_word(line.words[-1])


def _is_caption(line: UnitText) -> bool:
    """A chart's or a column's label, or an entry in a table of contents."""
    has_page_number = not line.has_figure and _PAGE_NUMBER.search(line.text)
    return bool(has_page_number or _CAPTION.search(line.text))


def _is_point(units: Sequence[Unit], index: int, line: UnitText) -> bool:
    unit, text, size = units[index], line.text, len(line.words)
    if size < _FEWEST_WORDS:
        return False
    if unit.kind == "table_row":
        # One amount needs no column heading to be understood.
        return line.is_highlight and line.has_figure and line.numbers == 1 and text[0].isupper()
    if line.is_item:
        return True
    if not line.is_highlight or unit.label is not NO_LABEL or size > _LONGEST_POINT:
        return False
    has_label = not text.islower() or (index > 0 and units[index - 1].kind == "heading")
    is_claim = size >= _SHORTEST_CLAIM and text[0].isupper() and line.words[1].islower()
    return (line.has_figure and has_label) or (is_claim and text[-1] != ")")
