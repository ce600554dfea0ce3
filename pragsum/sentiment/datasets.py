"""Reads labelled sentences: PhraseBank's, FiQA's and SEntFiN's own files, and any labelled CSV."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from pragsum.documents.cleaning import clean_text
from pragsum.documents.decoding import decode_text
from pragsum.documents.sheets import SHEET_SUFFIXES, Row, read_sheet
from pragsum.enrichment.sentence_files import SENTENCE_COLUMN
from pragsum.errors import UnreadableError
from pragsum.sentiment.examples import Example

_LABEL_COLUMN = {
    "label": ("sentiment", "decisions", "class", "polarity", "sentiment_score", "score")
}
_PUBLISHED = {
    "sentences_allagree": "phrasebank",
    "task1_headline_absa_train": "fiqa",
    "task1_post_absa_train": "fiqa",
    "sentfin": "sentfin",
}
_CLEAR_SCORE = 0.3
_MOST_LABELS = 20
_SHORT_FORMS = {"pos": "positive", "neg": "negative", "neu": "neutral"}
_AT_LABEL = re.compile(r"(.+)@\s*([^\W\d_]+)")
# SEntFiN's {'entity': 'label'} is not JSON, nor Python where a name has an apostrophe.
_DECISION = re.compile(r""":\s*['"](\w+)['"]""")
_NUMBER = re.compile(r"[+−-]?(\d+[.,]?\d*|[.,]\d+)")


def dataset_of(path: str) -> str:
    """A file is a data set, named by its path. The published ones go by their usual names."""
    file = PurePosixPath(path)
    return str(file.with_name(_PUBLISHED.get(file.stem.lower(), file.stem)))


def parse_examples(data: bytes, suffix: str) -> list[Example]:
    if suffix.lower() in SHEET_SUFFIXES:
        pairs = _from_rows(read_sheet(data, {**SENTENCE_COLUMN, **_LABEL_COLUMN}).rows)
    elif suffix.lower() == ".json":
        pairs = _from_fiqa(decode_text(data))
    else:
        pairs = _from_lines(decode_text(data))
    labels = Counter(label for _, label in pairs)
    if len(labels) > _MOST_LABELS:
        raise UnreadableError(
            f"it has {len(labels):,} different labels, and the limit is {_MOST_LABELS}; "
            "use a few, such as positive, neutral and negative"
        )
    return [Example(clean_text(sentence), label) for sentence, label in pairs]


def _from_lines(text: str) -> list[tuple[str, str]]:
    lines = [(n, line.strip()) for n, line in enumerate(re.split(r"\r\n?|\n", text), 1)]
    matches = {number: _AT_LABEL.fullmatch(line) for number, line in lines if line}
    if not any(matches.values()) and re.search("licen[cs]e|copyright", text, re.IGNORECASE):
        return []  # the terms that come with a data set
    if wrong := [number for number, match in matches.items() if not match]:
        raise UnreadableError(
            f"line {wrong[0]} has no label; end each line as in `Sales rose.@positive`, "
            "or save a CSV with the columns sentence and label"
        )
    return [(match[1], _word(match[2])) for match in matches.values() if match]


def _from_fiqa(text: str) -> list[tuple[str, str]]:
    try:
        scored = [
            (str(item["sentence"]), float(target["sentiment_score"]))
            for item in json.loads(text).values()
            for target in item["info"]
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UnreadableError(
            "this JSON is not laid out as FiQA's task 1; "
            "save the sentences as a CSV with the columns sentence and label"
        ) from None
    return _from_scores(scored)


def _from_rows(rows: Sequence[Row]) -> list[tuple[str, str]]:
    """A row that is not labelled yet is left out, as is one about several entities."""
    rows = [row for row in rows if row["sentence"] and row["label"]]
    if not rows:
        raise UnreadableError("no row has both a sentence and a label; fill them in")
    if any(_NUMBER.fullmatch(row["label"]) for row in rows):
        return _from_numbers([(row["sentence"], row.decimal("label") or 0.0) for row in rows])
    pairs = []
    for row in rows:
        cell = row["label"]
        labels = _DECISION.findall(cell) if cell.startswith("{") else [cell]
        if len(labels) == 1:
            pairs.append((row["sentence"], _word(labels[0])))
    return pairs


def _from_numbers(scored: list[tuple[str, float]]) -> list[tuple[str, str]]:
    numbers = {number for _, number in scored}
    if not all(number.is_integer() for number in numbers):
        if not -1 <= min(numbers) < 0 < max(numbers) <= 1:
            raise UnreadableError(
                "its scores don't run from -1 to 1; scale them so, or write labels such as positive"
            )
        return _from_scores(scored)
    # Other numberings, such as 0, 1 and 2, mean different things in different data sets.
    signed = {-1.0: "negative", 0.0: "neutral", 1.0: "positive"}
    names = signed if -1 in numbers and numbers <= signed.keys() else {}
    return [(sentence, names.get(number, f"{number:g}")) for sentence, number in scored]


def _from_scores(scored: list[tuple[str, float]]) -> list[tuple[str, str]]:
    return [
        (sentence, "positive" if score > 0 else "negative")
        for sentence, score in scored
        if abs(score) > _CLEAR_SCORE
    ]


def _word(label: str) -> str:
    word = clean_text(label).casefold()
    return _SHORT_FORMS.get(word, word)
