import math

import numpy as np
import pytest

from pragsum.retrieval.distillation import choose_vocabulary, weighted_table, word_tokenizer

PIECES = [("<s>", 0.0), ("▁Été", -9.0), ("▁ete", -8.0), ("s", -3.0), (",", -2.0), ("▁год", -5.0)]


def test_spellings_fold_into_one_token_that_takes_the_commonest_ones_vector():
    sources, shares = choose_vocabulary(PIECES)
    assert sources == {"ete": 2, "##s": 3, "s": 3, ",": 4, "##,": 4}
    assert shares["ete"] == pytest.approx(math.exp(-9) + math.exp(-8))


def test_the_tokenizer_folds_text_as_the_vocabulary_was_folded():
    tokenizer = word_tokenizer(choose_vocabulary(PIECES)[0])
    assert tokenizer.encode("ÉTÉS, год").tokens == ["ete", "##s", ",", "[UNK]"]


def test_the_table_keeps_the_widest_axis_and_weighs_common_tokens_less():
    vectors = np.array([[0.1, 2], [0.1, -2], [-0.1, 2], [-0.1, -2]], np.float32)
    table = weighted_table(vectors, [0, 0, 1e-4, 9e-4], dimensions=1)
    assert (table / table[0]).ravel() == pytest.approx([1, -1, 0.5, -0.1])
