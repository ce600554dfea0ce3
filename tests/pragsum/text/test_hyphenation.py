import pytest

from pragsum.text.hyphenation import Vocabulary, join_lines

ENGLISH = "The long-term plan of our bakery is to sell bread to every market in the county."
GERMAN = "Das Unternehmen hat im vergangenen Jahr mehr Brot verkauft, und der Umsatz ist gestiegen."


@pytest.mark.parametrize(
    ("rest", "lines", "joined"),
    [
        (ENGLISH, ["our bak-", "ery"], "our bakery"),
        (ENGLISH, ["manu\x02", "facturing"], "manufacturing"),
        (ENGLISH, ["mill\u00ad", "stone"], "millstone"),
        (ENGLISH, ["a long\ufffe", "term view"], "a long-term view"),
        (ENGLISH, ["the bread-", "market"], "the bread-market"),
        (ENGLISH, ["a non-", "executive"], "a non-executive"),
        (ENGLISH, ["UK-", "based"], "UK-based"),
        (ENGLISH, ["in 2023-", "24"], "in 2023-24"),
        (ENGLISH, ["short-", "and long-term"], "short- and long-term"),
        (ENGLISH, ["sales -", "and costs"], "sales - and costs"),
        (GERMAN, ["Unternehmen-", "sumsatz"], "Unternehmensumsatz"),
        (GERMAN, ["Larkfield-", "Aktie"], "Larkfield-Aktie"),
        (GERMAN, ["Nord-", "und Südwerk"], "Nord- und Südwerk"),
    ],
)
def test_a_broken_word_is_closed_and_a_compound_keeps_its_hyphen(rest, lines, joined):
    assert join_lines(lines, Vocabulary("\n".join([rest, *lines]))) == joined
