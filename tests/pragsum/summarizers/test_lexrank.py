import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.lexrank import sumy_scores
from pragsum.summarizers import lexrank as module
from pragsum.summarizers.lexrank import lexrank
from pragsum.summarizers.quoting import prose_sentences
from pragsum.summarizers.terms import content_words
from tests.support.prose import ARTICLE, read, summary_of


@given(st.lists(st.lists(st.sampled_from("abcdefghijklmnop"), max_size=7), min_size=1, max_size=14))
def test_scores_are_sumys_on_the_same_tokens(sentences):
    with np.errstate(invalid="ignore"):
        theirs = sumy_scores([" ".join(words) for words in sentences], None, str.split)
    # sumy divides by zero where no two sentences are alike.
    assert np.allclose(lexrank(sentences), np.nan_to_num(theirs))


def test_the_summary_is_sumys_best_sentences_however_the_matrix_is_banded(monkeypatch):
    monkeypatch.setattr(module, "_PAIRS_AT_ONCE", 25)
    texts = [sentence.text for sentence in prose_sentences(read(ARTICLE))]
    scores = sumy_scores(texts, None, lambda text: content_words(text, "en"))
    summary = summary_of(ARTICLE, "email", "lexrank")
    picked = [score for text, score in zip(texts, scores, strict=True) if text in summary]
    assert np.allclose(sorted(picked), sorted(scores)[-3:])
