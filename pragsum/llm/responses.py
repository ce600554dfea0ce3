"""Reads a chat completion, as the many servers that claim the format really write it."""

import re

import msgspec

from pragsum.llm.exchange import Choice, Ending, Reply, Token

# -9999 stands for "not among the top".
_LEAST_LOGPROB = -9000.0
_END_OF_THOUGHT = "</think>"
_ENDINGS: dict[str | None, Ending] = {
    "length": "cut off",
    "max_tokens": "cut off",
    "abort": "cut off",
    "error": "cut off",
    "content_filter": "refused",
}


class _Alternative(msgspec.Struct):
    token: str
    logprob: float | None = None


class _Position(_Alternative):
    top_logprobs: list[_Alternative] | None = None


class _Logprobs(msgspec.Struct):
    content: list[_Position] | None = None


class _Part(msgspec.Struct):
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(msgspec.Struct):
    message: _Message | None = None
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


def read_response(body: bytes) -> Reply | None:
    try:
        completion = msgspec.json.decode(body.decode(errors="replace"), type=_Completion)
    except msgspec.DecodeError:
        return None
    usage = completion.usage or _Usage()
    choices = tuple(map(_choice, completion.choices)) or (Choice(""),)
    return Reply(choices, usage.prompt_tokens or None, usage.completion_tokens or None)


def without_thoughts(choice: Choice) -> Choice:
    """Some reasoning models think aloud in the reply itself."""
    text = re.sub(r"(?s)^\s*<think>.*", "", choice.text.rpartition(_END_OF_THOUGHT)[2])
    written, start = "", 0
    for position, token in enumerate(choice.tokens, start=1):
        written = written[-len(_END_OF_THOUGHT) :] + token.text
        if _END_OF_THOUGHT in written:
            written, start = "", position
    return Choice(text.strip(), choice.ending, choice.tokens[start:])


def _choice(given: _Choice) -> Choice:
    message = given.message or _Message()
    content = message.content or ""
    text = content if isinstance(content, str) else "".join(part.text for part in content)
    ending = "refused" if message.refusal else _ENDINGS.get(given.finish_reason, "complete")
    tokens = tuple(
        Token(
            position.token,
            tuple(
                (each.token, each.logprob)
                for each in position.top_logprobs or ()
                if each.logprob is not None and each.logprob > _LEAST_LOGPROB
            ),
        )
        for position in (given.logprobs.content or () if given.logprobs else ())
    )
    return without_thoughts(Choice(text, ending, tokens if any(t.top for t in tokens) else ()))
