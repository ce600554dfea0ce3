import json
import zlib

from hypothesis import given
from hypothesis import strategies as st

from pragsum.analysis.dashboard.pages import Texts, pack_page

SOURCE = "We brew ale in Leeds.\nSales rose by a tenth.\nThe board thanks all our staff."


def pieces(text):
    page = json.loads(zlib.decompress(pack_page(Texts(SOURCE, "en", [("m", text)], []))))
    return page["summaries"][0]["pieces"]


def test_each_sentence_has_the_words_of_the_report_that_it_came_from():
    assert pieces("The board thanks\nall our staff. Nothing alike. We brew ale in Leeds.") == [
        ["The board thanks all our staff.", 10, 16, 100],
        " Nothing alike. ",
        ["We brew ale in Leeds.", 0, 5, 100],
        "",
    ]


@given(st.lists(st.sampled_from([*SOURCE.split(), "\n", "\r\n", " ", "<b>", "Ωμέγα", "😀", "."])))
def test_no_word_of_a_text_is_lost_or_added(words):
    text = " ".join(words)
    shown = "".join(piece if isinstance(piece, str) else piece[0] for piece in pieces(text))
    assert shown.split() == text.split()
