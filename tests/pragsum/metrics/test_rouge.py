import runpy
import tarfile
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from benchmarks.rouge import compare_by_line
from pragsum.metrics import Scorer, fns_rouge
from pragsum.metrics.words import stop_words

PLAIN = ["rouge1", "rouge2", "rougeL"]
FNS = ["fns_rouge1", "fns_rouge2", "fns_rougeL", "fns_rougeSU4"]
PIECES = ["Sales", "sales", "rose", "the", "4.5%", "net_debt", "it's", " ", " ", "\n", "-", "\x1f"]
ASCII = st.lists(st.sampled_from(PIECES) | st.characters(codec="ascii"), max_size=60).map("".join)


def score(summary, *references, by_line=False):
    return Scorer(references, metrics=PLAIN + FNS, by_line=by_line).values(summary)


@given(ASCII, st.lists(ASCII.filter(str.strip), min_size=1, max_size=3))
def test_ascii_scores_equal_those_of_rouge_score(summary, references):
    ours, theirs = score(summary, *references), RougeScorer(PLAIN).score_multi(references, summary)
    assert [ours[name] for name in PLAIN] == pytest.approx([theirs[n].fmeasure for n in PLAIN])


def test_opposite_greek_sentences_share_two_words_of_five():
    scores = score("Τα κέρδη αυξήθηκαν το 2022", "Οι ζημίες μειώθηκαν το 2022")
    assert [scores[name] for name in PLAIN] == pytest.approx([0.4, 0.25, 0.4])


@pytest.mark.parametrize(
    "text", ["Ο όμιλος πούλησε προϊόντα", "Große Erträge für Aktionäre", "Прибыль выросла", "a ﬁne"]
)
def test_case_and_normal_form_do_not_change_a_match(text):
    assert score(unicodedata.normalize("NFD", text.upper()), text)["rouge2"] == 1


def test_greek_accents_are_ignored_and_latin_ones_are_not():
    assert score("ΚΕΡΔΟΣ ΧΡΗΣΗΣ", "κέρδος χρήσης")["rouge1"] == 1
    assert score("año", "ano")["rouge1"] == 0


def test_marks_stay_inside_words_and_unspaced_scripts_match_by_character():
    assert score("लाभ बढ़ा", "लाभ घटा")["rouge1"] == 0.5
    assert score("利润增长", "利润下降")["rouge1"] == 0.5


def test_the_fns_rules_on_a_worked_example():
    # The summary is "sales rose @ %"; the references are "sales rose @" and "profit rose".
    scores = score("The sales\nrose 12%.", "Sales rose by 7.", "Profit rose")
    assert [scores[name] for name in FNS] == pytest.approx(
        [
            2 / (1 / (1 / 2) + 1 / (3 / 4)),
            2 / (1 / (1 / 3) + 1 / (1 / 2)),
            2 / (1 / (1 / 2) + 1 / (3 / 4)),
            2 / (1 / (7 / 20) + 1 / (2 / 3)),
        ]
    )


def test_fns_rouge_l_counts_distinct_words_and_su4_pairs_reach_four_words():
    assert score("rope rope net rope", "rope rope rope twine")["fns_rougeL"] == 0.5
    assert score("rope x x x net", "rope net")["fns_rougeSU4"] == pytest.approx(2 * 3 / (15 + 3))
    assert score("rope x x x x net", "rope net")["fns_rougeSU4"] == pytest.approx(2 * 2 / (20 + 3))


@pytest.mark.parametrize("by_line", [False, True])
@pytest.mark.parametrize(
    "text", ["Ο όμιλος πούλησε προϊόντα χρήσης", "Große Erträge für Aktionäre"]
)
def test_the_fns_rules_ignore_case_greek_accents_and_normal_form_too(text, by_line):
    shouted = unicodedata.normalize("NFD", text.upper())
    assert set(score(shouted, text, by_line=by_line).values()) == {1}
    assert set(score("ΚΕΡΔΟΣ ΧΡΗΣΗΣ", "κέρδος χρήσης", by_line=by_line).values()) == {1}


def test_by_line_no_pair_crosses_a_line_and_subsequences_are_pooled():
    scores = score("net twine\rsales rose", "sales rose net twine", by_line=True)
    assert scores["fns_rouge2"] == pytest.approx(2 * 2 / (2 + 3))
    assert scores["fns_rougeL"] == 1
    assert score("net twine\rsales rose", "sales rose net twine")["fns_rougeL"] == 0.5


def test_by_line_gives_the_java_scorers_means(shared_data, tmp_path):
    java = shared_data / "rouge" / "lead_1000_scores.csv"
    with tarfile.open(min((shared_data / "fns").glob("validation-*.tar.xz"))) as archive:
        archive.extractall(tmp_path, filter="data")
    there = {path.stem for path in (tmp_path / "validation" / "annual_reports").iterdir()}
    header, *rows = java.read_text().splitlines()
    rows = [row for row in rows if row.partition(",")[0] in there]
    (tmp_path / "java.csv").write_text("\n".join([header, *rows]))
    means = compare_by_line(tmp_path / "validation", tmp_path / "java.csv")
    assert list(means) == FNS
    assert all(ours == pytest.approx(theirs, abs=0.005) for ours, theirs in means.values())


def test_an_empty_summary_scores_zero_and_an_empty_reference_is_none():
    assert score("", "Sales rose.") == dict.fromkeys(PLAIN + FNS, 0.0)
    assert score("Sales rose.", " \n") == score("Sales rose.") == {}
    assert set(score("Sales rose.", "", "Sales rose.").values()) == {1}


def test_fns_rouge2_equals_the_referees(shared_data, fns_sample):
    referee = runpy.run_path(str(shared_data.parent / "referee.py"))
    spelled = " ".join(word for word in referee["STOPWORDS"] if word.isalpha())
    assert fns_rouge.tokenize(spelled) == [] and stop_words() <= referee["STOPWORDS"]
    for report in sorted((fns_sample / "annual_reports").iterdir())[:10]:
        summary = referee["first_words"](report.read_text("utf-8"))
        paths = (fns_sample / "gold_summaries").glob(f"{report.stem}_*.txt")
        references = [path.read_text("utf-8") for path in paths]
        expected = referee["rouge2"](summary, references)
        assert score(summary, *references)["fns_rouge2"] == pytest.approx(expected)
