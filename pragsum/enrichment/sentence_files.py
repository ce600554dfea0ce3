"""The sentences of a file that is to be enriched or labelled."""

import re
from itertools import pairwise, starmap

from pragsum.documents import reading as documents
from pragsum.documents.cleaning import clean_text
from pragsum.documents.language import detect_language
from pragsum.documents.sentences import CLOSERS, sentences_of
from pragsum.documents.sheets import SHEET_SUFFIXES, read_sheet
from pragsum.enrichment.records import JSON_LINES, json_records
from pragsum.errors import UnreadableError

SENTENCE_COLUMN = {
    "sentence": ("sentences", "text", "headline", "title", "news", "tweet", "phrase")
}

_ENDS = tuple(".!?:;" + CLOSERS)
# A file is wrapped where more than one line in this many runs on into the next.
_WRAPPED_ONE_IN = 8
_OPEN_END = re.compile(r"(?:,| (?:the|an?|of|to|and|than|by|from|with|at|for))$")


def parse_sentences(data: bytes, suffix: str) -> list[str]:
    """A table's cell is taken whole, so that rows stay rows."""
    suffix = suffix.lower() or ".txt"
    if suffix in SHEET_SUFFIXES:
        found = [row["sentence"] for row in read_sheet(data, SENTENCE_COLUMN).rows]
    elif suffix in JSON_LINES:
        found = [record["sentence"] for record in json_records(data, SENTENCE_COLUMN, {})]
    else:
        text = "\n".join(_paragraphs(data, suffix))
        found = sentences_of(text, detect_language(text) or "en")
    if sentences := list(filter(None, map(clean_text, found))):
        return sentences
    raise UnreadableError("the file has no sentence; write one a line")


def _paragraphs(data: bytes, suffix: str) -> list[str]:
    """The readers of reports would join a list's lines, and drop those that repeat."""
    if suffix == ".txt":
        lines = [line.strip() for line in documents.text_as_given(data, suffix).splitlines()]
        running_on = sum(starmap(_runs_on, pairwise(lines)))
        if running_on * _WRAPPED_ONE_IN <= sum(map(bool, lines)):
            return lines
    return [block.text for block in documents.parse_content(data, suffix).blocks]


def _runs_on(line: str, following: str) -> bool:
    if not following or line.endswith(_ENDS) or line == line.lower():
        return False
    word = following.split()[0]
    return bool(word[0].islower() and word.islower()) or bool(_OPEN_END.search(line))
