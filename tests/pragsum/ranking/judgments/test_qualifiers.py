import pytest

from pragsum.ranking.judgments import has_lost_qualifier, qualifier_of
from tests.pragsum.ranking.reports import document_of


@pytest.mark.parametrize(
    ("text", "block", "qualifier", "is_lost"),
    [
        ("£9.1m Revenue*\nCash** £2m\n** With deposits\n* Without fees", 0, 3, True),
        ("Profit¹ rose to £3m.\n(1) Before closing costs.", 0, 1, True),
        ("Profit* rose to £3m.\n---\n* Of another table.", 0, None, True),
        ("## Underlying results\n• Profit up 9%", 1, 0, True),
        ("## Adjusted EPS\n• Profit up 9%", 1, None, False),
        ("Adjusted profit* rose to £3m.\n* Before closing costs.", 0, None, False),
        ("Profit was £3m (2030*: £2m).\n* Restated.", 0, None, False),
        ("Sales from 900 m² of shops rose.", 0, None, False),
    ],
)
def test_a_figure_is_tied_to_its_footnote_or_heading(text, block, qualifier, is_lost):
    document = document_of(text)
    sentence = document.blocks[block].text
    assert qualifier_of(document, block, sentence) == qualifier
    assert has_lost_qualifier(document, block, sentence) == is_lost
