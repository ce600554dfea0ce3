import pytest

from pragsum.documents.model import Block, Document
from pragsum.llm.budget import BudgetSpentError
from pragsum.llm.messages import UnusableReplyError
from pragsum.llm.runs import counted_under
from pragsum.metrics import Scorer
from pragsum.summarizers import METHODS
from pragsum.summarizers.variants import find_variant
from tests.support.llm_server import Refusal, ask, calls, choice, prompt_of, scripted_server

ANSWER = "The group sold more pumps than in any earlier year, and the board is pleased with it."


def thinking_model(server, thoughts, answer=ANSWER, top=None):
    """It thinks for so many tokens, and then writes a word a token, up to the request's limit."""

    def script(request):
        limit, words = request["max_tokens"], answer.split()
        thought = min(thoughts, limit)
        said = words[: limit - thought]
        given = choice(" ".join(said), "stop" if said == words else "length", top=top)
        prompt = len(prompt_of(request)) // 64 * 16 + 23
        usage = {"prompt_tokens": prompt, "completion_tokens": thought + len(said)}
        if server == "ollama":
            given["message"]["reasoning"] = "hm " * thought
        elif server == "inline":
            closed = "</think>" if said else ""
            given["message"]["content"] = f"<think>{'hm ' * thought}{closed}{' '.join(said)}"
        elif server == "gemini":
            usage |= {"completion_tokens": len(said), "total_tokens": prompt + thought + len(said)}
        return {"choices": [given], "usage": usage}

    return script


@pytest.mark.parametrize("kind", ["ollama", "gemini", "inline", "silent"])
@pytest.mark.parametrize("thoughts", [47, 900, 9000])
def test_thoughts_never_crowd_out_the_answer_and_all_are_paid_for(tmp_path, kind, thoughts):
    with scripted_server(thinking_model(kind, thoughts)) as server:
        profile = server.profile(tmp_path)
        assert ask(profile, allow_cut_off=True).text == ANSWER
        sent = len(server.requests)
        assert ask(profile, "Next.").text == ANSWER
    assert len(server.requests) == sent + 1
    assert [call.outcome for call in calls(tmp_path)] == [
        *["cut off while thinking"] * (sent - 1),
        *["ok"] * 2,
    ]
    assert calls(tmp_path)[-1].completion_tokens == thoughts + len(ANSWER.split())


def test_a_model_that_never_stops_thinking_fails_after_a_few_calls(tmp_path):
    with scripted_server(thinking_model("ollama", 10**6)) as server:
        with pytest.raises(UnusableReplyError, match="cut off"):
            ask(server.profile(tmp_path))
        assert len(server.requests) == 4


def test_a_limit_too_low_to_begin_with_is_raised(tmp_path):
    low = Refusal(400, "Could not finish the message because max_tokens was reached.")
    with scripted_server(lambda sent: "Fine." if sent["max_tokens"] > 50 else low) as server:
        assert ask(server.profile(tmp_path)).text == "Fine."


@pytest.mark.parametrize("name", [name for name, each in METHODS.items() if each.needs == "llm"])
def test_every_method_works_with_a_thinking_model(tmp_path, name):
    document = Document((Block("paragraph", ANSWER),) * 3, language="en")
    with scripted_server(thinking_model("ollama", 2000)) as server:
        variant = find_variant(name, server.profile(tmp_path))
        draft = variant.method(document, variant.profile, 50)
    assert [passage.text for passage in draft.passages] == [ANSWER]


def test_the_judge_weighs_the_score_and_not_a_number_in_the_thoughts(tmp_path):
    top = [{"2": 1.0}, {"?": 1.0}, {"\n": 1.0}, {"4": 0.5, "5": 0.5}]
    with scripted_server(thinking_model("ollama", 300, "4", top)) as server:
        scorer = Scorer(metrics=["summqq_focus"], profile=server.profile(tmp_path))
        assert scorer.score(ANSWER)["summqq_focus"].value == pytest.approx(4.5)


@pytest.mark.parametrize(
    "counts",
    [
        {"completion_tokens": 2, "total_tokens": 525},
        {"completion_tokens": 2, "completion_tokens_details": {"reasoning_tokens": 500}},
        {"completion_tokens": 502, "completion_tokens_details": {"reasoning_tokens": 500}},
    ],
)
def test_a_budget_holds_wherever_thoughts_are_counted(tmp_path, counts):
    body = {"choices": [choice("Fine.")], "usage": {"prompt_tokens": 23, **counts}}
    with scripted_server([body]) as server, counted_under("run"), pytest.raises(BudgetSpentError):
        for number in range(20):
            ask(server.profile(tmp_path, token_budget=3000), str(number))
    assert {call.completion_tokens for call in calls(tmp_path)} == {502}
    assert 3 <= len(server.requests) <= 3000 / 525
