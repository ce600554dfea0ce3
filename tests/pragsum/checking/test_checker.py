"""The whole check, with the real entailment model."""

import subprocess
import sys

import pytest

import pragsum
from pragsum.checking.checker import Checker, passages_of
from pragsum.checking.entailment import find_model
from pragsum.documents.model import Block, Document
from pragsum.documents.reading import read_document
from pragsum.errors import UnreadableError, UsageError
from pragsum.settings import Settings

TRUE = """
Tarnbeck sells agricultural water pumps.
Sales grew because dry weather raised demand for irrigation.
The company acquired Orlwick Valves, and Helen Marsh took over as CEO.
It kept to its loan covenants.
Revenue was up 17.8% at £48.3 million.
Administrative expenses rose by £1.9m.
The gross margin widened by 2 points to 40%.
The operating margin was 12.8%.
Administrative expenses were 18.7% of revenue.
Distribution costs and administrative expenses together came to £13.1m.
Distribution costs fell.
"""
FALSE = """
Tarnbeck sells medical scanners.
Revenue rose to £48.3m because of a large contract with the navy.
The company acquired Brantham Valves.
It breached a covenant of its bank loans.
The board expects steel prices to rise.
Revenue was up 27% at £48.3 million.
Revenue was up 51% at £48.3 million.
Revenue fell 17.8%.
Revenue in 2024 was £41.0m.
Operating profit was £7.4m.
The operating margin was 14.8%.
Distribution costs rose.
"""


def home_with(folder, model):
    (folder / "pragsum.toml").write_text(f"[check]\nmodel = '{model}'\n")
    return folder


def test_paraphrases_and_what_follows_from_the_statements_pass(report):
    claims = pragsum.check(TRUE, report)
    assert [claim.text for claim in claims] == TRUE.strip().splitlines()
    assert [(claim.text, claim.fault) for claim in claims if claim.outcome != "passed"] == []


def test_names_negations_directions_causes_and_sums_that_are_wrong_fail(report):
    claims = pragsum.check(FALSE, report)
    assert len(claims) == len(FALSE.strip().splitlines())
    assert [claim.text for claim in claims if claim.outcome != "failed"] == []
    assert claims[2].fault == "Brantham is not in the report"


def test_a_sentence_cites_the_page_on_which_its_source_starts():
    first, second = "We opened a depot in Hull. ", "Our ferries carried more passengers than ever."
    document = Document((Block("paragraph", first + second, 3, ((len(first) - 6, 4),)),), "en")
    passages = list(passages_of(document))
    model, _ = find_model(Settings().check.model, None, "en")
    checker = Checker.of(document, [passage.text for passage in passages], model)
    verdicts = map(checker.check, ("A Hull depot opened.", "Ferry passengers set a record."))
    assert [(each.fault, each.page_in(passages)) for each in verdicts] == [(None, 3), (None, 4)]


def test_the_years_last_day_need_not_stand_in_the_passages(report):
    model, _ = find_model(Settings().check.model, None, "en")
    checker = Checker.of(read_document(report), ["We make pumps."], model)
    assert checker.check("Revenue was £48.3m in the year ended 31 March 2024.").fault is None
    assert checker.check("Revenue was £48.3m in the year ended 30 June 2024.").fault


def test_a_sentence_in_another_language_never_passes(report):
    draft = (
        "Das Unternehmen stellt seit vielen Jahren Wasserpumpen für die Landwirtschaft her. "
        "Der Umsatz stieg im vergangenen Geschäftsjahr deutlich auf 48,3 Mio. £. "
        "Der Umsatz stieg im vergangenen Geschäftsjahr deutlich auf 84,3 Mio. £."
    )
    words, right, wrong = pragsum.check(draft, report)
    assert (words.outcome, right.outcome, wrong.outcome) == ("unchecked", "unchecked", "failed")
    assert "English" in words.fault
    assert right.fault.startswith("only figures were checked")
    assert "48.3" in right.support


def test_a_short_sentence_in_another_language_is_not_read_as_english(report):
    *_, claim = pragsum.check(f"{TRUE.splitlines()[2]} Der Vorstand trat zurück.", report)
    assert claim.outcome == "unchecked"


@pytest.mark.parametrize("model", ["", "no/such/model"])
def test_without_the_model_figures_are_checked_and_nothing_passes(report, tmp_path, model):
    draft = "Tarnbeck sells pumps. Revenue was £48.3m. Revenue was £84.3m."
    claims = pragsum.check(draft, report, home=home_with(tmp_path, model))
    assert [claim.outcome for claim in claims] == ["unchecked", "unchecked", "failed"]
    assert all(claim.fault for claim in claims)
    assert ["could not be downloaded" in note for note in claims.notes] == [True] * bool(model)


def test_a_folder_without_a_model_is_refused(report, tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(UsageError, match="no usable entailment model"):
        pragsum.check("Revenue rose.", report, home=home_with(tmp_path, "empty"))


@pytest.mark.parametrize(
    ("draft", "named"),
    [("# Title\n", "no sentences"), ("a " * 10_001, "limit")],
    ids=["empty", "long"],
)
def test_an_empty_or_endless_draft_is_refused(report, draft, named):
    with pytest.raises(UnreadableError, match=named):
        pragsum.check(draft, report)


def test_the_check_does_not_import_torch(report):
    code = "import sys, pragsum; pragsum.check('Sales rose.', sys.argv[1]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, report], capture_output=True, check=True)
    assert {b"torch", b"tokenizers"}.intersection(done.stdout.split()) == {b"tokenizers"}


def test_the_metrics_use_the_same_check(report):
    summary = "Revenue was up 17.8%. Tarnbeck sells medical scanners."
    source = "Tarnbeck makes water pumps. Revenue was £48.3m (2023: £41.0m)."
    scores = pragsum.score(summary, (), source, ["supported_figures", "supported_sentences"])
    assert [score.value for score in scores.values()] == [1.0, 0.5]
