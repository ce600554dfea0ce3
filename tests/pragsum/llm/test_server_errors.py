"""The servers' errors, in their own wording."""

import time

import pytest

from pragsum.errors import UnavailableError
from pragsum.llm.messages import PromptTooLongError
from tests.support.llm_server import Refusal, ask, scripted_server

VLLM = [
    "This model's maximum context length is {context} tokens. However, you requested {limit} "
    "output tokens and your prompt contains at least 23 input tokens. Please reduce the length "
    "of the input prompt or the number of requested output tokens.",
    "You passed 23 input tokens and requested {limit} output tokens. However, the model's context "
    "length is only {context} tokens.",
    "'max_tokens' or 'max_completion_tokens' is too large: {limit}. This model's maximum context "
    "length is {context} tokens and your request has 23 input tokens.",
]


def gemini(status, message, *details):
    return Refusal(status, body=[{"error": {"message": message, "details": details}}])


def quota(period, advice="Please retry in 10.6s.", limit=10):
    message = f"You exceeded your current quota.\n* Quota exceeded, limit: {limit}\n{advice}"
    violated = {"violations": [{"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel"}]}
    return gemini(429, message, violated, {"retryDelay": "10s"})


@pytest.fixture
def waits(monkeypatch):
    asked = []
    monkeypatch.setattr(time, "sleep", lambda seconds: seconds > 1 and asked.append(seconds))
    return asked


@pytest.mark.parametrize("refusal", [quota("Minute"), quota("Minute", advice="")])
def test_a_limit_for_the_minute_is_waited_out(tmp_path, waits, refusal):
    with scripted_server(lambda _: "Fine." if waits else refusal) as server:
        assert ask(server.profile(tmp_path)).text == "Fine."
    assert 10.6 <= sum(waits) < 13


@pytest.mark.parametrize(
    ("refusal", "cause", "wait_count"),
    [
        (quota("Minute"), r"too busy \(HTTP 429: You exceeded", 3),
        (quota("Day"), "limit for the day", 0),
        (quota("Minute", limit=0), "credit", 0),
    ],
)
def test_a_limit_that_lasts_is_named_for_what_it_is(tmp_path, waits, refusal, cause, wait_count):
    with scripted_server([refusal]) as server, pytest.raises(UnavailableError, match=cause):
        ask(server.profile(tmp_path))
    assert len(waits) == wait_count


@pytest.mark.parametrize("count", ["", "(34000) "])
def test_geminis_overflow_is_the_reports_fault(tmp_path, count):
    message = f"The input token count {count}exceeds the maximum number of tokens allowed (32768)."
    with scripted_server([gemini(400, message)]) as server, pytest.raises(PromptTooLongError):
        ask(server.profile(tmp_path))


@pytest.mark.parametrize("message", VLLM)
def test_vllms_overflow_lowers_the_limit_and_fails_only_if_the_prompt_is_too_long(
    tmp_path, message
):
    def answer(request):
        limit = request["max_tokens"]
        fits = limit + 23 <= context
        return "Fine." if fits else Refusal(400, message.format(context=context, limit=limit))

    with scripted_server(answer) as server:
        context = 2048
        assert ask(server.profile(tmp_path), max_tokens=4000).text == "Fine."
        context = 20
        with pytest.raises(PromptTooLongError):
            ask(server.profile(tmp_path), "Again.", max_tokens=4000)
