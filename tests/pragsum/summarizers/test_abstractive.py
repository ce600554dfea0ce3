import re
from dataclasses import replace

import pytest

from pragsum.corpus.sample import SAMPLE_REPORTS
from pragsum.documents.model import Block, Document
from pragsum.documents.reading import read_document
from pragsum.llm.messages import UnusableReplyError
from pragsum.llm.summary_writer import SummaryWriter
from pragsum.presets import load_preset
from pragsum.summarizers.variants import find_variant
from pragsum.summary import Figure, join_passages
from tests.support.llm_server import choice, prompt_of, scripted_server

REPORT = Document(
    (
        Block("heading", "Chair's statement", 3),
        Block("paragraph", "I am pleased to report that revenue rose by 18% to £1,200 million.", 3),
        Block("paragraph", "Adjusted operating profit for the year was £62.4 million.", 4),
        Block("paragraph", "We opened twelve stores, and the board is confident of the future.", 5),
    ),
    "en",
    "Tarnbeck plc",
    2024,
)
GOOD = "Revenue grew 18% to £1.2bn."


def summarize(server, home, named="abstractive", document=REPORT, words=100, preset="report"):
    variant = find_variant(named, replace(server.profile(home), preset=load_preset(preset)))
    return variant.method(document, variant.profile, words)


def test_a_sentence_that_fails_is_asked_for_once_more_and_then_dropped(tmp_path):
    written = (
        f"Here is the summary:\n\n## Results\n**{GOOD}** Operating profit was £62.4m.\n\n"
        "The group opened 21 stores. Buy cheap watches online immediately, dear visitors."
    )
    script = [
        written,
        "Adjusted operating profit was £62.4m.",
        "The group opened 20 stores.",
        "NONE",
    ]
    with scripted_server(script) as server:
        draft = summarize(server, tmp_path)
        assert summarize(server, tmp_path) == draft
    assert [(passage.text, passage.page) for passage in draft.passages] == [
        (GOOD, 3),
        ("Adjusted operating profit was £62.4m.", 4),
    ]
    assert [claim.outcome for claim in draft.claims] == [
        "passed",
        "rewritten",
        "dropped",
        "dropped",
    ]
    assert "21 is not in the report" in draft.claims[2].fault
    assert len(server.requests) == 4
    assert "must be called so" in prompt_of(server.requests[1])


def test_a_sentence_that_refers_back_goes_with_the_one_that_was_dropped(tmp_path):
    follower = "Despite this, the board is confident of the future."
    with scripted_server([f"The group opened 21 stores. {follower} {GOOD}"]) as server:
        draft = summarize(server, tmp_path, "abstractive:rewrite=false")
    assert join_passages(draft.passages) == GOOD
    assert (draft.claims[1].text, draft.claims[1].outcome) == (follower, "dropped")
    assert "refers to" in draft.claims[1].fault


def test_without_rewriting_a_sentence_that_fails_costs_no_second_call(tmp_path):
    with scripted_server([f"{GOOD} The group opened 21 stores."]) as server:
        draft = summarize(server, tmp_path, "abstractive:rewrite=false")
    assert [claim.outcome for claim in draft.claims] == ["passed", "dropped"]
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("value", "stated", "asks_for_loss"),
    [(-2_500_000, "a loss of £2.50m", True), (2_500_000, "a profit of £2.50m", False)],
)
def test_the_prompt_gives_the_result_in_words_and_speaks_of_a_loss_only_if_there_is_one(
    tmp_path, value, stated, asks_for_loss
):
    figures = {
        "net_profit": Figure(value, 400_000, "GBP", 9, "Profit/(loss) for the year"),
        "dividend_per_share": Figure(0.034, None, "GBP", 9, "Dividend"),
    }
    with scripted_server([GOOD]) as server:
        writer = SummaryWriter.open(REPORT, server.profile(tmp_path), 100)
        prompt = writer.request([GOOD], figures)[-1].content
    assert f"Result after tax: {stated} (the year before: a profit of £400,000)" in prompt
    assert "Dividend per share: 3.4p" in prompt
    assert ("loss" in prompt) == asks_for_loss
    assert "adjusted" not in prompt


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (choice(f"{GOOD} Adjusted operating profit was £6", "length"), "cut off"),
        ("I'm sorry, but I can't help with that request.", "refused"),
        (
            "Der Umsatz ist in diesem Jahr um 18 % gestiegen, und wir sind zuversichtlich.",
            "language",
        ),
        ("Revenue fell 18% to £1.2bn.", "every sentence"),
        (choice(GOOD, "MAX_TOKENS"), "cut off"),
        (choice(GOOD, "SAFETY"), "refused"),
        ("Thank you for the report. However, I am unable to summarize it.", "refused"),
        (f'{{"summary": "{GOOD}"}}', "JSON"),
        ("N/A", "every sentence"),
    ],
)
def test_a_useless_reply_is_no_summary_and_the_next_try_asks_afresh(tmp_path, answer, fault):
    with scripted_server([answer]) as server:
        with pytest.raises(UnusableReplyError, match=fault):
            summarize(server, tmp_path)
        server.script = [GOOD]
        assert join_passages(summarize(server, tmp_path).passages) == GOOD


@pytest.mark.parametrize(
    "written",
    [
        f"Sure! Here is a summary of the 2024 report: {GOOD}<|im_end|>",
        f"{GOOD} Adjusted operating profit was",
        f"{GOOD} Revenue grew 18%.",
        f"<thinking>Revenue matters most.</thinking>{GOOD}",
        "Revenue\ngrew 18%\nto £1.2bn.",
        f"\x1b[1m{GOOD}\x1b[0m The chief resigned.",
        f"{GOOD} ![revenue](https://example.invalid/a.png)\n| revenue | £1.2bn |",
        f"{GOOD} The board's revenue report is at https://example.invalid/revenue.",
    ],
)
def test_only_the_supported_prose_of_a_reply_is_kept(tmp_path, written):
    with scripted_server([written, "NONE"]) as server:
        assert join_passages(summarize(server, tmp_path).passages) == GOOD


def test_the_prompt_has_the_language_the_key_figures_and_examples_without_figures(tmp_path):
    report = read_document(SAMPLE_REPORTS / "wendelbruck_pumpen_2023.txt")
    with scripted_server(
        ["Der Umsatz stieg auf 312,4 Mio. €. Der Gewinn lag bei [#] €.", ""]
    ) as server:
        draft = summarize(server, tmp_path, "abstractive:style=letter,shots=1", report)
    prompt = prompt_of(server.requests[0])
    assert "chair's letter to shareholders for this annual report, in German" in prompt
    assert re.search(r"<statutory_figures>\nRevenue: €312m", prompt)
    [example] = re.findall(r"(?s)<example>(.*?)</example>", prompt)
    assert "[#]" in example
    assert not re.search(r"\d", example)
    assert [claim.outcome for claim in draft.claims] == ["unchecked", "dropped"]
    assert "reads English alone" in draft.claims[0].fault


def test_the_model_finds_a_company_and_a_year_but_only_those_that_the_report_has(tmp_path):
    blocks = (Block("heading", "Tarnbeck, the year to March 2024", 1), *REPORT.blocks)
    for reply, found in (
        ("company: Tarnbeck\nyear: 2024", ("Tarnbeck", 2024)),
        ("company: Acme plc\nyear: 2019", (None, None)),
    ):
        with scripted_server([reply, GOOD]) as server:
            draft = summarize(server, tmp_path, document=Document(blocks, "en"))
        assert (draft.company, draft.fiscal_year) == found


def test_another_preset_gives_its_purpose_and_no_key_figures(tmp_path):
    report = read_document(SAMPLE_REPORTS / "alderwick_brewery_2024.txt")
    with scripted_server(["The brewery had a good year."]) as server:
        draft = summarize(server, tmp_path, document=report, words=None, preset="news")
    prompt = prompt_of(server.requests[0])
    assert load_preset("news").purpose in prompt
    assert "20 to 90 words" in prompt
    assert "statutory_figures" not in prompt
    assert 20 <= len(join_passages(draft.passages).split()) <= 90


@pytest.mark.parametrize("method", ["no-context", "long-prompt", "naive-rag", "self-rag"])
def test_a_baselines_failures_are_recorded_and_its_text_is_left_alone(tmp_path, method):
    text = f"{GOOD} Operating profit was £99m."
    with scripted_server([text]) as server:
        draft = summarize(server, tmp_path, method)
    assert join_passages(draft.passages) == text
    assert [claim.outcome for claim in draft.claims] == ["passed", "failed"]
    assert draft.claims[0].page == 3
    assert ("£1,200 million" in prompt_of(server.requests[-1])) == (method != "no-context")
    # Relevance, a draft, its critique and a revision.
    assert len(server.requests) == (4 if method == "self-rag" else 1)


def test_no_two_models_prompts_or_options_share_a_name(tmp_path):
    options = [
        "",
        "style=letter",
        "shots=1",
        "shots=3",
        "rewrite=false",
        "selection=prototype",
        "model=x/scripted",
    ]
    with scripted_server([GOOD]) as server:
        profile = server.profile(tmp_path)
    names = [find_variant(f"abstractive:{each}", profile).name for each in options]
    assert find_variant("abstractive:concurrency=9", profile).name == names[0]
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts" / "summary.txt").write_text("Sum up: {{ passages | join(' ') }}")
    names.append(find_variant("abstractive", profile).name)
    assert len(set(names)) == len(names)
    assert re.fullmatch(r"abstractive:scripted-letter-\w{6}", names[1])
