import textwrap
import unicodedata
from math import isfinite, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.errors import UsageError
from pragsum.metrics import Scorer, score
from pragsum.metrics.extraction import SourceIndex
from pragsum.metrics.readability import count_syllables
from pragsum.metrics.registry import DEFAULT_METRICS, find_metrics

SOURCE = [
    "The brewery opened a second bottling line in March.",
    "Exports to Norway doubled after the ferry route returned.",
    "Barley prices squeezed the margin through the summer.",
    "Two directors retired from the board in October.",
    "The new taproom welcomed its first guests at Christmas.",
]
WORDS = st.lists(st.sampled_from("abcd"), max_size=30)


def values(summary, **given):
    return Scorer(**given).values(summary)


def test_fragments_on_a_worked_example():
    # "net debt fell" and "in 2024" are copied; "sharply" is not.
    found = values(
        "Net debt fell sharply in 2024.", source="In 2024 sales rose, and net debt fell by half."
    )
    assert (found["words"], found["sentences"]) == (6, 1)
    assert found["compression"] == pytest.approx(1 - 6 / 10)
    assert found["coverage"] == pytest.approx(5 / 6)
    assert found["density"] == pytest.approx((3**2 + 2**2) / 6)


@given(WORDS, WORDS)
def test_each_fragment_is_the_longest_run_that_the_source_has(summary, source):
    expected, start = [], 0
    while start < len(summary):
        ends = range(start, len(summary) + 1)
        size = max(end - start for end in ends if "".join(summary[start:end]) in "".join(source))
        expected += [size] * bool(size)
        start += size or 1
    assert list(SourceIndex(source).fragments(summary)) == expected


def test_lead_bias_and_dispersion_follow_where_the_sentences_stand():
    def place(summary):
        found = values(summary, source=" ".join(SOURCE))
        return found["lead_bias"], found["dispersion"]

    assert place(SOURCE[0]) == (1, 0)
    assert place(SOURCE[-1]) == (0, 0)
    assert place(f"{SOURCE[0]} {SOURCE[-1]}") == (0.5, 1)
    reworded, _ = place("In October the board lost two of its directors.")
    assert reworded == pytest.approx(place(SOURCE[3])[0], abs=0.05)
    assert score("Nothing alike.", source=SOURCE[0])["lead_bias"].reason


@pytest.mark.parametrize(
    ("summary", "truncated"),
    [
        ("Sales rose.", 0),
        ("He said: “Sales rose!”\n", 0),
        ("Sales rose (by a tenth.)", 0),
        ("Highlights\n• Sales up 4%", 0),
        ("Τι έγινε φέτος στην εταιρεία;", 0),
        ("Sales rose, and the", 1),
        ("Sales rose by 4.5", 1),
        ("Sales rose…", 1),
        ("Highlights\n• Sales rose in the", 1),
    ],
)
def test_a_truncated_ending(summary, truncated):
    assert values(summary)["truncated"] == truncated


def test_repetition_is_the_share_of_three_word_runs_seen_before():
    assert values("Sales rose again. SALES rose again.")["repetition"] == 0.25
    assert values(" ".join(SOURCE))["repetition"] == 0


def test_supported_figures_is_the_share_of_sentences_whose_figures_the_source_has():
    source = "Revenue rose to £1,200 million. Net debt fell to £40 million. We hired 12 brewers."
    summary = "Revenue rose to £1.2bn. Net debt fell to £4 million. We hired 12 brewers. Good."
    assert values(summary, source=source, metrics="supported_figures") == {
        "supported_figures": 2 / 3
    }
    assert score("A good year.", (), source, "supported_figures")["supported_figures"].reason


WRAPPED = """The group had a good year in all of its markets, and there was a 5% increase in
underlying profit before tax
to £63.2m (2013: £60.1m) after increased investment in research and in the
development of new products. Revenue of £890m (2013: £926m) was down 4%, mainly
reflecting planned reductions of capacity in the second half of the year.
"""


def supported(summary, source):
    return values(summary, source=source, metrics="supported_figures")["supported_figures"]


def test_a_figure_in_a_wrapped_source_keeps_the_words_of_the_line_before():
    assert supported("Underlying profit before tax rose by 5% to £63.2m.", WRAPPED) == 1
    assert supported("Profit before tax rose by 5% to £63.2m.", WRAPPED) == 0


def test_a_printers_mark_in_an_extract_is_no_false_figure():
    source, extract = " ".join(WRAPPED.split()), f"{WRAPPED}p06.indd   7 21/12/2010   22:15\n"
    assert supported(extract, source) == 1
    assert supported(extract.replace("£890m", "£980m"), source) == 0.5


def test_readability_on_a_worked_example():
    # 9 words, 2 sentences, 13 syllables, 40 letters, and two words of three syllables.
    found = values("The company sold more beer. Its dividend was paid.")
    assert found["flesch_kincaid"] == pytest.approx(0.39 * 4.5 + 11.8 * 13 / 9 - 15.59)
    assert found["gunning_fog"] == pytest.approx(0.4 * (4.5 + 100 * 2 / 9))
    assert found["ari"] == pytest.approx(4.71 * 40 / 9 + 0.5 * 4.5 - 21.43)
    assert found["coleman_liau"] == pytest.approx(0.0588 * 4000 / 9 - 0.296 * 200 / 9 - 15.8)
    assert found["smog"] == pytest.approx(1.043 * sqrt(2 * 30 / 2) + 3.1291)
    assert "smog" in values("The cat sat on the mat.")


def test_syllables_by_spelling():
    known = {
        1: "the rates earned whole",
        2: "table prices rated statement being",
        3: "period annual",
    }
    for count, words in known.items():
        assert {word: count_syllables(word) for word in words.split()} == dict.fromkeys(
            words.split(), count
        )


def test_wrapping_line_ends_and_normal_form_change_no_score():
    text = " ".join(SOURCE).replace("taproom", "café")
    saved = unicodedata.normalize("NFD", textwrap.fill(text, 42)).replace("\n", "\r\n")
    scorer = Scorer(SOURCE[:2], text)
    assert scorer.values(saved) == pytest.approx(scorer.values(text))
    assert values("Outlook\nSales rose.\n• Debt fell\n• cash grew")["sentences"] == 4


def test_what_does_not_apply_is_null_with_a_reason():
    scores = score("Τα κέρδη του ομίλου αυξήθηκαν το 2022.")
    reasons = {name: each.reason for name, each in scores.items() if each.value is None}
    assert scores.keys() - reasons.keys() == {"words", "sentences", "truncated", "repetition"}
    assert reasons["rouge2"] == "there is no reference"
    assert reasons["coverage"] == "there is no source"
    assert "English" in reasons["smog"]


@given(st.text(max_size=60), st.text(max_size=60), st.text(max_size=200))
def test_any_text_gives_each_metric_a_finite_value_or_a_reason(summary, reference, source):
    scores = score(summary, reference, source + summary[::2])
    assert tuple(scores) == DEFAULT_METRICS
    assert all(
        each.reason if each.value is None else isfinite(each.value) for each in scores.values()
    )


def test_metrics_are_named_loosely_and_by_family():
    assert find_metrics(["ROUGE-L", "rouge", "Flesch Kincaid"]) == (
        "rougeL",
        "rouge1",
        "rouge2",
        "flesch_kincaid",
    )
    with pytest.raises(UsageError, match="Choose from: rouge1"):
        find_metrics(["bleu"])


def test_an_opening_heading_is_placed_at_its_section_and_not_in_the_contents():
    summary = "Our outlook\n\nWe expect the new ferries to enter service in spring."
    source = f"Contents\nOur outlook 9\n{'Other words stand here. ' * 200}\n{summary}"
    assert Scorer(source=source).values(summary)["dispersion"] < 0.05
