"""How many tokens a text takes, where the model's own tokenizer is out of reach."""

import re
from collections.abc import Iterable

from pragsum.llm.messages import Message

_PIECE = re.compile(r"[A-Za-z]{1,8}|\d{1,2}|[^\W\d_]{1,2}|\S|\n+")
_A_MESSAGE = 6


def estimate_tokens(text: str) -> int:
    return sum(1 for _ in _PIECE.finditer(text))


def estimate_prompt(messages: Iterable[Message]) -> int:
    return sum(estimate_tokens(message.content) + _A_MESSAGE for message in messages)


def fewest_tokens(messages: Iterable[Message]) -> int:
    """A lower bound, as hardly any tokenizer makes one token of two words."""
    return int(0.9 * sum(len(message.content.split()) for message in messages))
