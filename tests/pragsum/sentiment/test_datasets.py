from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.errors import UnreadableError
from pragsum.llm.messages import Answer, Token
from pragsum.sentiment.datasets import dataset_of, parse_examples
from pragsum.sentiment.examples import Example, fingerprint
from pragsum.sentiment.prompting import label_in
from pragsum.sentiment.results import Prediction, Trial

FIQA = """{"1": {"sentence": "Café sales rose.", "info": [{"sentiment_score": "0.5"}]},
"2": {"sentence": "Flat.", "info": [{"sentiment_score": "0.3"}]},
"3": {"sentence": "Orders fell.", "info": [{"sentiment_score": "-0.31"}]}}"""
SENTFIN = """S No.,Title,Decisions\n1,Café sales rose.,{'Bea's Café': 'positive'}
2,Both.,"{'A': 'positive', 'B': 'neutral'}"\n3,Orders fell.,{'A': 'negative'}"""


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        (".txt", "Café sales rose.@positive\r\n\r\nOrders fell.@negative\r\n"),
        (".json", FIQA),
        (".csv", SENTFIN),
        (".csv", "Labels\nSentiment;Text\n POS ;Café sales rose.\n;Not yet\nNegative;Orders fell."),
        (".tsv", "sentence\tlabel\nCafé sales rose.\t1\nOrders fell.\t-1\n"),
        (".csv", "text;score\nCafé sales rose.;0,8\nFlat.;0\nOrders fell.;-1\n"),
    ],
)
def test_each_format_gives_the_same_examples(suffix, text):
    assert parse_examples(text.encode(), suffix) == [
        Example("Café sales rose.", "positive"),
        Example("Orders fell.", "negative"),
    ]


@pytest.mark.parametrize(
    ("suffix", "text", "cause"),
    [
        (".txt", "Up.@positive\nDown.\n", "line 2"),
        (".json", "[1]", "FiQA"),
        (".csv", "sentence,remark\nUp.,good\n", "no column is named label"),
        (".csv", "sentence,label\nUp.,4.5\nDown.,1\n", "-1 to 1"),
        (".csv", "sentence,label\nUp.,1\nDown.,bad\n", "row 3"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(suffix, text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_examples(text.encode(), suffix)


def test_the_published_files_have_the_papers_counts(shared_data):
    counts = Counter()
    for path in (shared_data / "sentiment").iterdir():
        counts[dataset_of(path.name)] += len(parse_examples(path.read_bytes(), path.suffix))

    assert +counts == {"phrasebank": 2264, "fiqa": 771, "sentfin": 7906}


@given(st.text("abcDEFé12 ,."))
def test_a_near_copy_is_on_the_same_side_of_the_split(sentence):
    copy = f" {sentence.swapcase().replace(' ', '  ').replace('1', '7')} ! http://example.org/x"

    assert fingerprint(copy) == fingerprint(sentence) != fingerprint(f"not {sentence}")


def test_an_answer_is_its_first_label_or_else_the_likeliest():
    labels = ("negative", "neutral", "positive")
    top = (("The", -0.1), (" Neg", -3), ("ne", -1), ("pos", -2.9), ("negative", -3))

    assert label_in(Answer("Positive, not negative."), labels) == "positive"
    assert label_in(Answer("The", tokens=(Token("The", top),)), labels) == "negative"
    assert label_in(Answer("Hmm"), labels) is None


def test_a_trial_is_scored_on_all_sentences_and_on_the_enriched_alone():
    same = [Prediction("a", "a", "up", "up", "up")] * 6
    helped = [Prediction("b", "b [note]", "up", answer, "up") for answer in ("up", None) * 2]
    whole, enriched = Trial("few_shot", "m", "notes", same + helped).comparisons()

    assert (whole.sentences, whole.plain.mean, whole.enriched.mean) == (10, 0.8, 1)
    assert (enriched.sentences, enriched.plain.mean, enriched.gain.mean) == (4, 0.5, 0.5)
    assert whole.plain.low < 0.8 < whole.plain.high
