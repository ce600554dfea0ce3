"""Has the LLM label sentences, with no examples or a few."""

import math
import re
from collections.abc import Sequence

from pragsum.errors import PragsumError, UnreadableError
from pragsum.llm.client import open_llm
from pragsum.llm.messages import Answer
from pragsum.llm.prompting import load_prompt
from pragsum.profile import Profile
from pragsum.runtime.workers import map_here
from pragsum.sentiment.examples import Example
from pragsum.sentiment.files import PROMPT

# Room for a small model's "The sentiment of the sentence is" before the label.
_MOST_TOKENS = 12


def ask_labels(
    sentences: Sequence[str], labels: Sequence[str], shots: Sequence[Example], profile: Profile
) -> list[str | None]:
    """None where the answer names no label, which counts as wrong."""
    prompt, llm = load_prompt(PROMPT, profile, must_use=("sentence",)), open_llm(profile)

    def ask(sentence: str) -> str | None:
        messages = prompt.render(sentence=sentence, labels=labels, shots=shots)
        reply = llm.ask(
            messages,
            purpose="sentiment",
            max_tokens=_MOST_TOKENS,
            top_logprobs=20,
            allow_cut_off=True,
        )
        return label_in(reply.answers[0], labels)

    answers: list[str | None] = []
    for _, outcome in map_here(ask, sentences, threads=profile.settings.llm.concurrency):
        if isinstance(outcome, PragsumError) and not isinstance(outcome, UnreadableError):
            raise outcome
        answers.append(None if isinstance(outcome, PragsumError) else outcome)
    return answers


def label_in(answer: Answer, labels: Sequence[str]) -> str | None:
    """The first label in the answer, or else the likeliest by the first token's alternatives."""
    longest_first = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    if written := re.search(rf"(?<!\w)(?:{longest_first})(?!\w)", answer.text.casefold()):
        return written[0]
    odds = dict.fromkeys(labels, 0.0)
    for token, logprob in answer.tokens[0].top if answer.tokens else ():
        begun = [label for label in labels if label.startswith(token.strip().casefold())]
        if len(begun) == 1:
            odds[begun[0]] += math.exp(logprob)
    return max(odds, key=odds.__getitem__) if any(odds.values()) else None
