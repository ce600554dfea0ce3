import json
import os
from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestration.cli import main
from pragsum.llm.messages import Answer, Token
from pragsum.metrics import Scorer
from pragsum.metrics.summqq_replies import weighted_score, written_score
from tests.support.llm_server import choice, prompt_of, scripted_server

SUMMARY = "The ferry line carried 40,000 more cars. It will order a third ship."
WORKED = {"4": 0.45, "four": 0.05, "5": 0.4, "3": 0.05, "the": 0.05}


def reply(*positions):
    tops = [{each: 1.0} if isinstance(each, str) else each for each in positions]
    tokens = [Token(next(iter(top)), tuple((t, log(p)) for t, p in top.items())) for top in tops]
    return Answer("".join(token.text for token in tokens), tokens=tuple(tokens))


def focus(server, home):
    return Scorer(metrics="summqq_focus", profile=server.profile(home)).score(SUMMARY)[
        "summqq_focus"
    ]


def test_spellings_add_up_and_the_mass_is_renormalized():
    def weighted(*positions):
        return weighted_score(reply(*positions), reasons_first=False)

    assert weighted(WORKED) == pytest.approx(4.15 / 0.95)
    assert weighted({"2": 0.2, " 2": 0.2, "two": 0.1, "II": 0.1, "I": 0.2}) == pytest.approx(1.75)
    assert weighted({"5": 0.5, "I": 0.4, "10": 0.1}) == 5
    assert weighted("Focus", " (", "1", "-", "5", "):", " ", WORKED, "/", "5") == weighted(WORKED)


@pytest.mark.parametrize(
    ("text", "score"),
    [("Dear holders,\n\nI", None), ("It has 2", None), ("4", 4), ("Score: four. It is", 4)],
)
def test_the_last_word_of_a_reply_that_was_cut_off_is_no_score(text, score):
    assert written_score(Answer(text, "cut off"), reasons_first=False) == score


def test_after_reasoning_the_final_score_counts_and_no_earlier_digit():
    reasoned = reply("1", ". It has ", "2", " faults.\n**Score", ":** ", WORKED, "/", "5", ".")
    assert weighted_score(reasoned, reasons_first=True) == pytest.approx(4.15 / 0.95)


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("**4**", 4),
        ("Four.", 4),
        ("IV", 4),
        ("4 - good", 4),
        ("3.5", 3.5),
        ("I would rate it a 2 out of 5.", 2),
        ("On a scale of 1 to 5, the rating is 3.", 3),
        ("I cannot rate this.", None),
        ("I'm not sure.", None),
        ("One of its sentences has 2 errors.", None),
        ("İ.", None),
        ("8/10", None),
        ("4/10", None),
        ("Sales rose 4% in 2023.", None),
        ("1. The summary says that sales rose.\n2. It", None),
    ],
)
def test_the_score_that_a_reply_writes(text, score):
    assert written_score(Answer(text), reasons_first=False) == score


@given(
    st.lists(st.sampled_from([*"0123456./,- \n:*", "Score", "I", "five", "İ", " out of ", "x"])),
    st.booleans(),
)
def test_any_reply_gives_a_score_from_one_to_five_or_none(pieces, reasons_first):
    for read in (written_score, weighted_score):
        assert 1 <= (read(reply(*pieces), reasons_first=reasons_first) or 1) <= 5


def test_a_server_without_log_probabilities_is_sampled_and_the_note_says_so(tmp_path):
    with scripted_server(["4", 4 * ["4"] + 4 * ["5"] + 2 * ["No idea."]]) as server:
        score = focus(server, tmp_path)
    assert (score.value, score.note) == (4.5, "scripted; zero-shot; sampled, the mean of 8 replies")
    assert (server.requests[1]["n"], server.requests[1]["temperature"]) == (10, 1)


def test_a_reply_with_no_score_is_null_unless_its_first_token_weighs_some(tmp_path):
    with scripted_server(
        [choice("The text", top=[{"The": 0.9, "A": 0.1}, {" text": 1}])]
    ) as server:
        assert "no score from 1 to 5" in focus(server, tmp_path).reason
    with scripted_server([choice("The", top=[{"The": 0.8, "2": 0.1, "3": 0.1}])]) as server:
        score = focus(server, tmp_path)
    assert score.value == pytest.approx(2.5)
    assert "no score written" in score.note


def test_a_users_own_prompt_and_qualities_replace_the_built_in_ones(tmp_path):
    (folder := tmp_path / "prompts").mkdir()
    (folder / "summqq-zero-shot.txt").write_text("{{ quality }} ({{ definition }}): {{ summary }}")
    (folder / "summqq-qualities.toml").write_text('[focus]\nname = "aim"\ndefinition = "one topic"')
    with scripted_server([choice("4", top=[WORKED])]) as server:
        focus(server, tmp_path)
    assert list(map(prompt_of, server.requests)) == [f"aim (one topic): {SUMMARY}"]


def test_judge_rates_five_qualities_in_each_style_beside_faithfulness(tmp_path, capsys):
    (summary := tmp_path / "summary.txt").write_text(SUMMARY)
    (source := tmp_path / "source.txt").write_text(SUMMARY.replace("40,000", "30,000"))
    (tmp_path / "pragsum.toml").touch()
    command = ["judge", str(summary), "--source", str(source), "--home", str(tmp_path), "--json"]
    assert main(command) == 2
    assert "PRAGSUM_LLM_MODEL" in capsys.readouterr().err
    with scripted_server([choice("Score: 4", top=[{"Score: ": 1}, WORKED])]) as server:
        os.environ.update(server.environment)
        assert main([*command, "--dry-run"]) == 0
        assert (json.loads(capsys.readouterr().out)["calls"], server.requests) == (5, [])
        for style in ("zero-shot", "zero-shot-cot", "few-shot", "few-shot-cot", "zero-shot"):
            assert main([*command, "--style", style]) == 0
            rows = map(json.loads, capsys.readouterr().out.splitlines())
            values = {row["metric"]: round(row["value"], 2) for row in rows}
            assert [values.pop(name) for name in list(values)[:5]] == [4.37] * 5
            assert values == {"supported_figures": 0, "coverage": 0.93}
    assert len(set(map(prompt_of, server.requests))) == len(server.requests) == 20
    assert not any("30,000" in prompt_of(request) for request in server.requests)
