import pytest

from pragsum.documents.pdf.geometry import Run
from pragsum.documents.pdf.ligatures import restore_double_f
from pragsum.text.hyphenation import Vocabulary

WHOLE = "Prices affect our office, and the effect is difficult to tell."
HALVED = "Frost may af ect us, with an ef ect that is dif icult to judge."


def restored(*texts):
    runs = [Run(text, 0, 100, 10, 10, 400, order) for order, text in enumerate(texts)]
    restore_double_f(runs, Vocabulary(" ".join(texts)))
    return [run.text for run in runs]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("It af ected our of ice.", "It affected our office."),
        ("The chief executive spoke of costs.", "The chief executive spoke of costs."),
    ],
)
def test_a_double_f_that_lost_a_letter_is_restored(text, right):
    assert restored(WHOLE, HALVED, text)[1:] == [HALVED.replace("f ", "ff"), right]


def test_where_no_font_loses_one_a_sheet_of_ice_stays():
    assert restored(WHOLE, "A sheet of ice.")[1] == "A sheet of ice."
