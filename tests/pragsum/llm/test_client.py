import socket
import threading
import time
from dataclasses import replace

import pytest

from pragsum.errors import UnavailableError, UsageError
from pragsum.llm.budget import BudgetSpentError
from pragsum.llm.chat_completions import read_response
from pragsum.llm.client import open_llm
from pragsum.llm.endpoint import find_endpoint
from pragsum.llm.messages import PromptTooLongError, UnusableReplyError
from pragsum.llm.runs import counted_under, dry_run
from pragsum.profile import Profile
from pragsum.runtime.workers import map_here, map_isolated
from tests.support.llm_server import Refusal, ask, calls, choice, scripted_server

KEY = "sk-not-a-real-key-1234"


def test_it_is_off_until_named_whatever_openai_variables_say(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")
    with pytest.raises(UsageError, match=r"PRAGSUM_LLM_URL.*PRAGSUM_LLM_MODEL"):
        open_llm(Profile())


@pytest.mark.parametrize(
    "typed",
    [
        "localhost:8000",
        " http://localhost:8000/v1/ ",
        "http://me:pw@localhost:8000/v1/chat/completions",
    ],
)
def test_an_address_may_be_typed_in_several_ways(monkeypatch, typed):
    monkeypatch.setenv("PRAGSUM_LLM_URL", typed)
    monkeypatch.setenv("PRAGSUM_LLM_MODEL", "m")
    assert find_endpoint(Profile()).url == "http://localhost:8000/v1"


def test_only_the_key_meant_for_this_server_is_sent_and_no_message_has_it(tmp_path, monkeypatch):
    for name in ("API_KEY", "ORG_ID", "PROJECT_ID", "ADMIN_KEY"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: ambient")
    with scripted_server(["Hi.", Refusal(400, f"Bad request with {KEY}")]) as server:
        ask(server.profile(tmp_path))
        monkeypatch.setenv("PRAGSUM_LLM_API_KEY", KEY)
        with pytest.raises(UnavailableError, match=r"with \[key\]") as raised:
            ask(server.profile(tmp_path), "Again.")
    assert [headers.get("authorization") for headers in server.headers] == [None, f"Bearer {KEY}"]
    assert "ambient" not in str(server.headers)
    assert raised.value.__context__ is None
    assert not any(KEY in path.read_text() for path in tmp_path.rglob("*.json"))


def test_a_reply_is_paid_for_once_and_kept_private(tmp_path):
    with scripted_server(["First.", "Second."]) as server:
        profile = replace(server.profile(tmp_path, input_price=2, output_price=8), report_id="a")
        assert [ask(profile).text, ask(profile).text] == ["First.", "First."]
        [file] = (profile.cache_folder / "llm").iterdir()
        assert file.stat().st_mode & 0o077 == 0
        file.write_text('[1, [{"te')
        assert ask(profile).text == "Second."
    paid, free, _ = calls(tmp_path)
    assert (paid.report_id, paid.prompt_tokens, paid.completion_tokens) == ("a", 23, 2)
    assert paid.cost == pytest.approx((23 * 2 + 2 * 8) / 1e6)
    assert (free.cached, free.cost) == (True, 0)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (choice("Half a sen", "length"), "cut off"),
        (choice(None, "content_filter"), "refused"),
        (choice(None, refusal="No."), "refused"),
        (choice("<think>Let me see.</think> "), "empty"),
        ({"choices": []}, "empty"),
    ],
)
def test_a_bad_reply_is_asked_for_again_and_never_replayed(tmp_path, answer, fault):
    with scripted_server([answer, answer, answer, "Good."]) as server:
        with pytest.raises(UnusableReplyError, match=fault):
            ask(server.profile(tmp_path))
        assert ask(server.profile(tmp_path)).text == ask(server.profile(tmp_path)).text == "Good."
    assert [call.outcome for call in calls(tmp_path)] == [fault] * 3 + ["ok"] * 2
    assert len(server.requests) == 4


def test_what_a_server_refuses_is_learned_from_its_answers(tmp_path):
    def reasoning_model(request):
        for name in ("max_tokens", "temperature", "logprobs", "n"):
            if name in request:
                return Refusal(400, f"Unsupported parameter: '{name}'")
        if request["messages"][0]["role"] == "system":
            return Refusal(400, "System role not supported")
        return f"Sample {request.get('seed')}."

    with scripted_server(reasoning_model) as server:
        reply = ask(server.profile(tmp_path), samples=3, temperature=1, top_logprobs=20)
        sent = len(server.requests)
        ask(server.profile(tmp_path), "Next.")
    assert [each.text for each in reply.answers] == ["Sample 0.", "Sample 1.", "Sample 2."]
    assert reply.answers[0].tokens == ()
    assert len(server.requests) == sent + 1
    assert server.requests[-1]["max_completion_tokens"] > 50


def test_a_limit_on_the_reply_that_is_too_high_is_lowered(tmp_path):
    def answer(request):
        return "Fine." if request["max_tokens"] <= 4096 else Refusal(400, "max_tokens is too large")

    with scripted_server(answer) as server:
        assert ask(server.profile(tmp_path), max_tokens=9000).text == "Fine."


def test_log_probabilities_come_without_the_sentinel(tmp_path):
    with scripted_server([choice("4", top=[{"4": 1.0, "x": 0}])]) as server:
        [token] = ask(server.profile(tmp_path), top_logprobs=50).answers[0].tokens
    assert token.top == (("4", 0.0),)
    assert server.requests[0]["top_logprobs"] == 20


def test_a_prompt_that_the_server_cut_or_refused_gives_no_reply(tmp_path):
    long = "Sales were strong everywhere. " * 150
    with scripted_server(["Fine."]) as server:
        # Far too few tokens; then nearly enough, but as many as a context has.
        for server.context in (200, 1024):
            with pytest.raises(PromptTooLongError, match="truncated"):
                ask(server.profile(tmp_path), long)
        server.script = [Refusal(400, "This model's maximum context length is 512 tokens")]
        with pytest.raises(PromptTooLongError, match="larger context"):
            ask(server.profile(tmp_path), long)
        # A prompt may have that many by chance.
        server.script = [
            {"choices": [choice("Whole.")], "usage": {"prompt_tokens": count}}
            for count in (1024, 1084)
        ]
        assert ask(server.profile(tmp_path), long).text == "Whole."


def test_a_busy_server_is_waited_for_and_one_without_credit_left_alone(tmp_path):
    broke = Refusal(429, "You exceeded your current quota")
    with scripted_server([Refusal(429), "Fine.", broke]) as server:
        assert ask(server.profile(tmp_path)).text == "Fine."
        for text in ("One.", "Two.", "Three."):
            with pytest.raises(UnavailableError, match="credit"):
                ask(server.profile(tmp_path), text)
    assert {request["messages"][1]["content"] for request in server.requests} == {"Hello.", "One."}


def test_a_silent_server_a_web_page_and_a_redirect_are_passing_faults(tmp_path):
    with scripted_server([b"<html>Sign in</html>"]) as server, scripted_server(["No."]) as other:
        with pytest.raises(UnavailableError, match="other than a chat completion"):
            ask(server.profile(tmp_path))
        server.script = [Refusal(307, headers={"location": f"{other.url}/chat/completions"})]
        with pytest.raises(UnavailableError, match="PRAGSUM_LLM_URL"):
            ask(server.profile(tmp_path))
        assert not other.requests
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        with pytest.raises(UnavailableError, match=r"llm\.timeout"):
            ask(server.profile(tmp_path, url=url, timeout=0.05))


def test_requests_at_once_are_bounded(tmp_path):
    active, seen = [], []

    def answer(_):
        active.append(threading.current_thread())
        seen.append(len(active))
        time.sleep(0.05)
        active.pop()
        return "Fine."

    with scripted_server(answer) as server:
        profile = server.profile(tmp_path, concurrency=2)
        list(map_here(lambda number: ask(profile, str(number)), range(8), threads=8))
    assert len(seen) == 8
    assert max(seen) <= 2


@pytest.mark.parametrize("in_processes", [False, True])
def test_a_budget_holds_across_threads_and_processes_and_is_new_each_run(tmp_path, in_processes):
    with scripted_server(["Fine."]) as server:
        profile = server.profile(tmp_path, token_budget=250)

        def one(number):
            return ask(profile, str(number)).text

        with counted_under("first"):
            numbers = range(12)
            done = map_isolated(one, numbers) if in_processes else map_here(one, numbers, threads=6)
            outcomes = [outcome for _, outcome in done]
        used = sum(call.prompt_tokens + call.completion_tokens for call in calls(tmp_path))
        assert (50 if in_processes else 170) < used <= 250
        assert all(each == "Fine." or isinstance(each, BudgetSpentError) for each in outcomes)
        with counted_under("second"):
            assert one(99) == "Fine."


def test_a_dry_run_sends_nothing_and_counts_the_cache_as_free(tmp_path):
    with scripted_server(["Fine."]) as server:
        profile = server.profile(tmp_path, input_price=1e6)
        ask(profile)
        with dry_run() as estimate:
            assert ask(profile).text == "Fine."
            assert ask(profile, "New.", placeholder="Some words").text == "Some words"
    assert (estimate.calls, estimate.cached_calls, estimate.completion_tokens) == (1, 1, 2)
    assert estimate.cost == estimate.prompt_tokens
    assert len(server.requests) == len(calls(tmp_path)) == 1


def test_a_response_that_is_not_quite_json_is_read():
    reply = read_response(
        b'{"choices": [{"message": {"content": "4\\ud83d"}, "logprobs": {"content": [{"token": "4",'
        b'"top_logprobs": [{"token": "4", "logprob": 1e-7}, {"token": "5", "logprob": -Infinity}]}'
        b']}}], "usage": {"prompt_tokens": 500.0}}'
    )
    assert (reply.text, reply.prompt_tokens) == ("4", 500)
    assert reply.answers[0].tokens[0].top == (("4", 0.0),)


def test_a_key_that_a_reply_repeats_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setenv("PRAGSUM_LLM_API_KEY", KEY)
    with scripted_server([f"You sent {KEY}."]) as server:
        assert ask(server.profile(tmp_path)).text == "You sent [key]."
