import pytest

from tests.pragsum.documents.pdf.drawing import Drawing

LINE = "We serve at the center of the market, and our first full year was a good one for us."


@pytest.mark.parametrize("space", [0.14, 0.16, 0.18, 0.2])
def test_words_that_only_a_narrow_gap_parts_are_not_glued(space):
    page, x = Drawing(), 50
    for word in LINE.split():
        x = page.text(x, 200, word) + 10 * space
    assert page.texts() == [LINE]


def test_letters_that_are_spaced_out_stay_one_word():
    page, x = Drawing(), 50
    for word in ["Strategic", "report", "for", "members"]:
        page.canvas.drawString(x, 600, word, charSpace=1.4)
        x += page.canvas.stringWidth(word) + 1.4 * len(word) + 4
    assert page.texts() == ["Strategic report for members"]
