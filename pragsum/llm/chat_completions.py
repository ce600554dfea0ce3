"""Reads a chat completion, as the many servers that claim the format really write it."""

import json
import re
from itertools import accumulate

import msgspec

from pragsum.llm.messages import Answer, Ending, Reply, Token
from pragsum.llm.tokens import estimate_tokens

# -9999 stands for "not among the top".
_LEAST_LOGPROB = -9000.0
_THOUGHT = "think|thinking|thought|reasoning"
_START_OF_THOUGHT = re.compile(rf"\s*[<\[](?:{_THOUGHT})[>\]]", re.IGNORECASE)
_END_OF_THOUGHT = re.compile(rf"[<\[]/(?:{_THOUGHT})[>\]]", re.IGNORECASE)
_LONGEST_MARK = 12
_ENDINGS: dict[Ending, str] = {
    "cut off": "length|max_|limit|abort|cancel|error|timeout",
    "refused": "filter|safety|refus|recitation|prohibited|block|guardrail",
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
    # Its thoughts, under the name that Ollama and vLLM use, or llama.cpp and DeepSeek.
    reasoning: object = None
    reasoning_content: object = None

    @property
    def text(self) -> str:
        content = self.content or ""
        return content if isinstance(content, str) else "".join(part.text for part in content)

    @property
    def thoughts(self) -> str:
        return str(self.reasoning or self.reasoning_content or "")


class _Choice(msgspec.Struct):
    message: _Message | None = None
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Details(msgspec.Struct):
    reasoning_tokens: int | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None
    completion_tokens_details: _Details | None = None

    @property
    def reasoning_tokens(self) -> int:
        return (self.completion_tokens_details or _Details()).reasoning_tokens or 0

    @property
    def reasoning_counted_apart(self) -> int:
        """OpenAI counts thoughts among `completion_tokens`. Gemini and xAI leave them out."""
        counted = self.completion_tokens or 0
        rest = (self.total_tokens or 0) - self.prompt_tokens - counted if self.prompt_tokens else 0
        return max(rest, self.reasoning_tokens if self.reasoning_tokens > counted else 0)


class _Completion(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


def read_response(body: bytes) -> Reply | None:
    try:
        # Servers in Python write -Infinity, which only Python's own parser reads.
        given = json.loads(body.decode(errors="replace"), strict=False)
        completion = msgspec.convert(given, _Completion, strict=False)
    except (ValueError, msgspec.ValidationError):
        return None
    usage = completion.usage or _Usage()
    answers = tuple(map(_answer, completion.choices)) or (Answer(""),)
    shown = sum(_shown_thought_tokens(each.message) for each in completion.choices if each.message)
    thinking = max(usage.reasoning_tokens, usage.reasoning_counted_apart) or shown
    written = (usage.completion_tokens or 0) + usage.reasoning_counted_apart
    return Reply(answers, usage.prompt_tokens or None, written or None, thinking)


def without_thoughts(answer: Answer) -> Answer:
    """Some reasoning models think aloud in the reply itself."""
    text = _END_OF_THOUGHT.split(answer.text)[-1]
    if _START_OF_THOUGHT.match(text):
        text = ""
    written, start = "", 0
    for position, token in enumerate(answer.tokens, start=1):
        written = written[-_LONGEST_MARK:] + token.text
        if _END_OF_THOUGHT.search(written):
            written, start = "", position
    return Answer(text.strip(), answer.ending, answer.tokens[start:])


def _answer(given: _Choice) -> Answer:
    message = given.message or _Message()
    text = _whole(message.text)
    ending = "refused" if message.refusal else _ending(given.finish_reason or "")
    tokens = tuple(
        Token(
            _whole(position.token),
            tuple(
                (_whole(each.token), min(each.logprob, 0.0))
                for each in position.top_logprobs or ()
                if each.logprob is not None and each.logprob > _LEAST_LOGPROB
            ),
        )
        for position in (given.logprobs.content or () if given.logprobs else ())
    )
    if message.thoughts.strip():
        tokens = _tokens_of(text.strip(), tokens)
    has_top = any(token.top for token in tokens)
    return without_thoughts(Answer(text, ending, tokens if has_top else ()))


def _tokens_of(text: str, tokens: tuple[Token, ...]) -> tuple[Token, ...]:
    """A server that sets the thoughts apart may still give their tokens before the answer's."""
    start = "".join(token.text for token in tokens).rfind(text) if text else -1
    ends = accumulate(len(token.text) for token in tokens)
    return tuple(token for token, end in zip(tokens, ends, strict=True) if 0 <= start < end)


def _shown_thought_tokens(message: _Message) -> int:
    said = without_thoughts(Answer(message.text)).text
    return estimate_tokens(message.thoughts.strip() + message.text.strip().removesuffix(said))


def _ending(reason: str) -> Ending:
    found = (ending for ending, sign in _ENDINGS.items() if re.search(sign, reason.lower()))
    return next(found, "complete")


def _whole(text: str) -> str:
    """Drops lone surrogates, as a token may end in the middle of a character."""
    return text.encode(errors="ignore").decode()
