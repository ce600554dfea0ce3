"""The sentences of a file that is to be enriched or labelled."""

from pragsum.documents.cleaning import clean_text
from pragsum.documents.reading import SUFFIXES_OF_PLAIN_TEXT, text_as_given, unwrap_paragraphs
from pragsum.documents.sheets import SHEET_SUFFIXES, read_sheet
from pragsum.enrichment.records import JSON_LINES, json_records
from pragsum.errors import UnreadableError
from pragsum.text.language_detection import detect_language
from pragsum.text.sentences import sentences_of

SENTENCE_COLUMN = {
    "sentence": ("sentences", "text", "headline", "title", "news", "tweet", "phrase")
}


def parse_sentences(data: bytes, suffix: str) -> list[str]:
    """A table's cell is taken whole, so that rows stay rows."""
    suffix = suffix.lower() or ".txt"
    if suffix in SHEET_SUFFIXES:
        found = [row["sentence"] for row in read_sheet(data, SENTENCE_COLUMN).rows]
    elif suffix in JSON_LINES:
        found = [record["sentence"] for record in json_records(data, SENTENCE_COLUMN, {})]
    else:
        text = text_as_given(data, suffix)
        text = unwrap_paragraphs(text) if suffix in SUFFIXES_OF_PLAIN_TEXT else text
        found = sentences_of(text, detect_language(text) or "en")
    if sentences := list(filter(None, map(clean_text, found))):
        return sentences
    raise UnreadableError("the file has no sentence; write one a line")
