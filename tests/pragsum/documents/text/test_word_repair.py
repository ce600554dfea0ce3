import pytest

from tests.pragsum.documents.text.fiction import LETTER, texts

KNOWN = " ".join(LETTER)


def last_block(text):
    return texts(f"{KNOWN}\n\n{text}")[-1]


@pytest.mark.parametrize(
    ("damaged", "whole"),
    [
        (
            "The divid end f or the m ill was the b est of the y ear.",
            "The dividend for the mill was the best of the year.",
        ),
        ("T h e \t m i l l \t i s \t qui e t.", "The mill is quiet."),
        ("A ﬁ ne proﬁ t and cash ﬂ ow.", "A fine profit and cash flow."),
        ("T he mill’ s debt , at £1 .3m, is low .", "The mill’s debt, at £1.3m, is low."),
    ],
)
def test_split_words_are_mended(damaged, whole):
    assert last_block(damaged) == whole


def test_a_shattered_line_is_mended_from_the_words_of_the_rest():
    damaged = (
        "The divid end f or the m ill was the b est of the y ear.\nO u r d i v id e n d r o se."
    )
    assert last_block(damaged).endswith("Our dividend rose.")


def test_spellings_of_a_clean_text_are_left_alone():
    text = (
        "We went in to see a part of plan B, apart from the health care and healthcare of any one."
    )
    assert last_block(text) == text


def test_hyphens_that_a_converter_left_inside_lines_are_closed():
    damaged = (
        "The divi- dend and the pro- ject give con- fidence to our short- and long-term bud- get."
    )
    assert last_block(damaged) == (
        "The dividend and the project give confidence to our short- and long-term budget."
    )
