"""The blind sheet on which people rate a home's summaries, and reading it back."""

import re
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256

from rapidfuzz.fuzz import ratio

from pragsum.documents.sheets import Row, read_sheet
from pragsum.errors import UnreadableError
from pragsum.metrics.ratings.reading import NO_RATING
from pragsum.presets import Preset
from pragsum.text.spreadsheets import to_csv

QUESTIONS = {
    "grammar": "Are its grammar, spelling and choice of words right?",
    "coherence": "Is it well ordered, clear about who is meant, and free of repeats and asides?",
    "correctness": "Does it say only what the document says?",
    "style": "Is it written in the intended style?",
    "use": "Does it serve the intended use?",
}
# Excel holds 32,767 characters in a cell, and spills the rest into other rows.
MOST_CHARACTERS = 32_000
_SCALE = "1 very poor, 2 poor, 3 acceptable, 4 good, 5 very good"
# No spreadsheet mistakes a code of these letters for a number or a date.
_CODE_LETTERS = "bcdfghjkmnpqrstvwxz"
_RATING = re.compile(r"([1-4](?:[.,]\d+)?|5(?:[.,]0+)?)(?: ?/ ?5|[\s:(–-]+[^\W\d_][^\d]*)?")
_LEAST_LIKENESS = 90


@dataclass(frozen=True)
class SheetItem:
    code: str
    report_id: str
    path: str
    preset: Preset
    summary: str


@dataclass(frozen=True)
class Rating:
    code: str
    # Empty where the sheet names nobody.
    rater: str
    question: str
    value: float
    comment: str


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(10))


def shuffled_place(report_id: str) -> str:
    """A sort key that is the same in every export, so that raters get the same sample."""
    return sha256(report_id.encode()).hexdigest()


def write_sheet(items: Iterable[SheetItem]) -> str:
    """A report's summaries stand together, in the order of their random codes."""
    questions = [
        f"Q{number} {name}: {text} ({_SCALE})"
        for number, (name, text) in enumerate(QUESTIONS.items(), start=1)
    ]
    header = ["item", "document", "intended use", "intended style", "summary"]
    header += [*questions, "rater", "comment"]
    rows = (
        [item.code, item.path, item.preset.purpose, item.preset.style, item.summary]
        for item in sorted(items, key=lambda item: (shuffled_place(item.report_id), item.code))
    )
    return to_csv(header, (row + [""] * (len(header) - len(row)) for row in rows))


def read_ratings(data: bytes, summaries: Mapping[str, str]) -> tuple[list[Rating], int]:
    """Given each code's summary: the ratings, and the number of rated rows with an unknown code."""
    optional = {"summary": [], "rater": ["name", "annotator"], "comment": ["comments", "note"]}
    sheet = read_sheet(data, {"item": []}, optional)
    columns = _question_columns(sheet.columns)
    named = {row["rater"].casefold(): row["rater"] for row in sheet.rows if row["rater"]}
    found: dict[tuple[str, str, str], Rating] = {}
    unknown = 0
    for row in sheet.rows:
        if not (rated := [column for column in columns if row[column].lower() not in NO_RATING]):
            continue
        if (code := row["item"].lower()) not in summaries:
            if not re.fullmatch(f"[{_CODE_LETTERS}]{{10}}", code):
                raise row.error(f"{code[:40]!r} is no item's code; put back the one that it had")
            unknown += 1
            continue
        _check_summary(row, summaries[code])
        rater = _rater(row, named)
        for column in rated:
            name = columns[column]
            rating = Rating(code, rater, name, _value(row, column, name), row["comment"])
            if found.setdefault((code, rater, name), rating).value != rating.value:
                raise row.error(
                    f"it gives {code} a second rating for {name}; keep one, or name each rater"
                )
    return list(found.values()), unknown


def _question_columns(header: tuple[str, ...]) -> dict[str, str]:
    columns = {
        column: name
        for number, name in enumerate(QUESTIONS, start=1)
        for column in header
        if re.match(rf"(q_?{number}|{name})(_|$)", column)
    }
    if not columns:
        raise UnreadableError("no column is named Q1 to Q5; keep the sheet's header as it was")
    return columns


def _rater(row: Row, named: Mapping[str, str]) -> str:
    if len(named) > 1 and not row["rater"]:
        raise row.error("the sheet names several raters, and this row none; fill it in")
    return named.get(row["rater"].casefold()) or next(iter(named.values()), "")


def _value(row: Row, column: str, question: str) -> float:
    if not (match := _RATING.fullmatch(row[column])):
        raise row.error(
            f"{question} is {row[column][:40]!r}; write a number from 1 to 5, or nothing"
        )
    return float(match[1].replace(",", "."))


def _check_summary(row: Row, exported: str) -> None:
    """Sorting one column alone parts the ratings from their text.

    A spreadsheet may cut a long cell, and turns letters beyond its code page into question marks.
    """
    theirs, ours = (_ascii_letters(text) for text in (row["summary"], exported))
    if theirs and ratio(theirs, ours[: len(theirs)]) < _LEAST_LIKENESS:
        raise row.error(
            f"its summary is not that of the item {row['item']}; the text was rewritten, or a "
            "column was sorted alone, so undo that"
        )


def _ascii_letters(text: str) -> str:
    return re.sub("[^A-Za-z0-9]", "", text)
