import numpy as np
import pytest

from pragsum.profile import Profile
from pragsum.ranking.lines import quotable_lines, without_repeats
from pragsum.ranking.units import read_units
from tests.pragsum.ranking.reports import document_of


def lines_of(text):
    document = document_of(text)
    units = read_units(document)
    words = Profile().ranker.reader.look_up([unit.text for unit in units], "en")
    return quotable_lines(document, units, words, dict.fromkeys(range(len(units)), True))


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Sales rose by 4% to £9.1m.", "sentence"),
        ("• Two new shops opened", "point"),
        ("Revenue up 12% to £48.3m (2030: £43.1m)", "point"),
        ("Net cash\t£6.2m", "point"),
        ("Three things went well:", "lead_in"),
        ("What comes next for us?", "lead_in"),
        ("## Our markets", "heading"),
    ],
)
def test_whole_sentences_items_and_labeled_figures_can_be_shown(text, form):
    assert [line.form for line in lines_of(text)] == [form]


@pytest.mark.parametrize(
    "text",
    [
        "Revenue\t48.3\t43.1",
        "£48.3m",
        "3.1% 3.2% 3.3% 3.4% 3.5%",
        "Profit before tax (£000s)",
        "Northern Europe 14%",
        "• Review of the year 12",
        "¹ Before the cost of closing the old works.",
        "and so the year ended well for all of us.",
        "We opened a shop in the north and another in the\nMidlands during the spring.",
        "W e h a d a g o o d y e a r.",
        "See page 12 for the details.",
        "TARNWICK HOLDINGS, INC.",
        "14 TWK - NOR!",
        "US $ million, except per share Q1",
    ],
)
def test_debris_footnotes_fragments_and_pointers_cannot(text):
    assert lines_of(text) == []


def test_sentences_that_differ_in_their_figures_are_no_repeats():
    frame = "As a result of all that is said above, our net income for the year was ${} million."
    lines = lines_of("\n".join(frame.format(figure) for figure in ("7.1", "5.2", "7.1")))
    assert [line.index for line in without_repeats(lines, np.ones(3))] == [0, 1]


def test_a_sentence_that_needs_the_one_before_is_marked():
    lines = lines_of("Sales rose again. However, costs rose faster. This year was our tenth.")
    assert [line.leans for line in lines] == [False, True, False]
