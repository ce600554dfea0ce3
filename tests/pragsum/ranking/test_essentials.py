import numpy as np
import pytest

from pragsum.ranking.essentials import choose_essentials
from pragsum.ranking.lines import Line
from pragsum.ranking.units import read_units
from tests.pragsum.ranking.reports import document_of


@pytest.mark.parametrize(
    ("words", "outside", "chosen"),
    [(30, set(), {0, 1, 2}), (30, {0, 1, 2}, {0, 1}), (80, {0, 1}, {0, 2})],
)
def test_lines_from_outside_the_narrative_share_a_few_words_but_the_result_stays(
    words, outside, chosen
):
    document = document_of("The loss was £2m.\nCosts rose sharply.\nRevenue was £9m.")
    units = read_units(document)
    lines = [Line(unit, index, "sentence", words, "") for index, unit in enumerate(units)]
    assert choose_essentials(lines, np.eye(3, dtype=np.float32), 1000, document, outside) == chosen
