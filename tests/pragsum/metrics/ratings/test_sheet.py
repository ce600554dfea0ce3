import csv
import io
from dataclasses import replace

import pytest

from pragsum.errors import UnreadableError
from pragsum.metrics.ratings.raters import name_raters
from pragsum.metrics.ratings.sheet import Rating, SheetItem, read_ratings, write_sheet
from pragsum.presets import load_preset

A, B = "bbbbbbbbbb", "cccccccccc"
TEXTS = {A: '=SUM(A1) "Sales" rose;\n\nκέρδη, too.', B: "The ferry was late all winter."}


def filled(*answers, delimiter=",", encoding="utf-8", edit=lambda rows: None):
    items = [
        SheetItem(code, "r", "r.pdf", load_preset("news"), text) for code, text in TEXTS.items()
    ]
    rows = list(csv.reader(io.StringIO(write_sheet(items).lstrip("\ufeff"), newline="")))
    assert rows[1][4].startswith("'=")
    for row, cells in zip(rows[1:], answers, strict=False):
        row[5 : 5 + len(cells)] = cells
    edit(rows)
    csv.writer(saved := io.StringIO(), delimiter=delimiter).writerows(rows)
    return saved.getvalue().encode(encoding, errors="replace")


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_sheet_is_read_as_any_spreadsheet_saves_it(delimiter, encoding):
    answers = ["4", "3,5", "n/a", "", "", "Zoë", "odd"], ["", "", "", "", " 5 (very good)"]
    assert read_ratings(filled(*answers, delimiter=delimiter, encoding=encoding), TEXTS) == (
        [
            Rating(A, "Zoë", "grammar", 4, "odd"),
            Rating(A, "Zoë", "coherence", 3.5, "odd"),
            Rating(B, "Zoë", "use", 5, ""),
        ],
        0,
    )


@pytest.mark.parametrize("cell", ["6", "0", "45", "good", "3-4", "4/10", "04-May"])
def test_a_rating_outside_the_scale_is_refused(cell):
    with pytest.raises(UnreadableError, match="row 2: grammar is"):
        read_ratings(filled([cell]), TEXTS)


def test_ratings_that_were_parted_from_their_text_are_refused():
    def swap(rows):
        rows[1][0], rows[2][0] = rows[2][0], rows[1][0]

    with pytest.raises(UnreadableError, match="sorted alone"):
        read_ratings(filled(["4"], edit=swap), TEXTS)
    assert read_ratings(filled(["4"], ["2"]), {B: TEXTS[B]})[1] == 1


def test_an_unnamed_sheet_neither_doubles_nor_overwrites_anyones_ratings():
    rating = Rating(A, "", "use", 4, "")
    earlier = [(replace(rating, rater="Sheet"), "/ana/sheet.csv")]

    def rater(value, file, given=None):
        return name_raters([replace(rating, value=value)], given, file, earlier)[0].rater

    assert rater(5, "/ana/sheet.csv") == rater(4, "/ana/sheet (1).csv") == "Sheet"
    assert rater(5, "/ben.csv") == rater(4, "/ben/sheet.csv", "ben") == "ben"
    with pytest.raises(UnreadableError, match="--rater"):
        rater(5, "/ben/sheet.csv")
