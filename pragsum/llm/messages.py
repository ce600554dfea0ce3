"""What goes to a model and what comes back, whatever runs it."""

from dataclasses import dataclass
from typing import Literal

from pragsum.errors import UnreadableError

Role = Literal["system", "user", "assistant"]
Ending = Literal["complete", "cut off", "refused"]


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    content: str


@dataclass(frozen=True, slots=True)
class Request:
    messages: tuple[Message, ...]
    max_tokens: int
    temperature: float = 0.0
    samples: int = 1
    top_logprobs: int = 0
    seed: int = 0


@dataclass(frozen=True, slots=True)
class Token:
    text: str
    # The likeliest tokens at this position, each with its natural log-probability.
    top: tuple[tuple[str, float], ...]


@dataclass(frozen=True, slots=True)
class Answer:
    """One of the samples that a request asks for: a "choice", to a server."""

    text: str
    ending: Ending = "complete"
    # Empty unless log-probabilities were asked for and given.
    tokens: tuple[Token, ...] = ()


@dataclass(frozen=True, slots=True)
class Reply:
    answers: tuple[Answer, ...]
    # None where a server doesn't count them.
    prompt_tokens: int | None = None
    # With those spent on thought.
    completion_tokens: int | None = None
    # As the server counts them, or else estimated from the thoughts that it shows.
    thinking_tokens: int = 0

    @property
    def text(self) -> str:
        return self.answers[0].text


class UnusableReplyError(UnreadableError):
    """The model answered twice, and neither answer will do."""


class PromptTooLongError(UnreadableError):
    """The prompt doesn't fit the model's context."""


def without_system_role(messages: tuple[Message, ...]) -> tuple[Message, ...]:
    """For models that know no such role: the instructions open the first message."""
    if len(messages) < 2 or messages[0].role != "system":
        return messages
    return (Message("user", f"{messages[0].content}\n\n{messages[1].content}"), *messages[2:])
