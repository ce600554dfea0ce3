"""Finds the score from 1 to 5 in an LLM's reply, and weighs it by the model's probabilities."""

import re
import string
from collections import defaultdict
from math import exp

from pragsum.llm.messages import Answer, Ending, Token

_ROMAN = ("i", "ii", "iii", "iv", "v")
_SPELLINGS = {
    spelling: score
    for spellings in ("12345", ("one", "two", "three", "four", "five"), _ROMAN)
    for score, spelling in enumerate(spellings, start=1)
}
_MARKS = f"{string.punctuation}{string.whitespace}\u00a0Ġ▁"
_DIGIT = r"(?<![\w.,])(?:[1-4](?:[.,]\d\d?)?|5(?:[.,]0)?)(?!\w|[.,]\d)"
# "One" and "I" start sentences too. ASCII alone, or the Turkish "İ" would pass for "i".
_WORD = r"\b(?a:one|two|three|four|five|i{1,3}|iv|v)\b(?= out of| *(?:[^\w\s'’]|\n|$))"
_SCORE = rf"({_DIGIT}|{_WORD})(?! ?(?:/|out of) ?(?!5|five)\w)"
# The scale, as a reply may repeat it.
_NO_SCORE = re.compile(
    r"(?:1|one) ?(?:[-–]|to|and) ?(?:5|five)|(?<=/) ?5|(?<=out of) (?:5|five)", re.IGNORECASE
)
_LABELLED = re.compile(rf"\b(?:score|rating)\b(?:[\W_]|is\b|of\b)*?{_SCORE}", re.IGNORECASE)
# Not the "1." that starts a list.
_OPENING = re.compile(rf"\A[\W_]*?(?!1[.)] +\S){_SCORE}", re.IGNORECASE)
_ANYWHERE = re.compile(_SCORE, re.IGNORECASE)


def written_score(answer: Answer, *, reasons_first: bool) -> float | None:
    found = _find(answer.text, answer.ending, reasons_first)
    return None if found is None else _value(found[1])


def weighted_score(answer: Answer, *, reasons_first: bool) -> float | None:
    """The mean over the likeliest tokens at the score's position, where those are known."""
    found = _find("".join(token.text for token in answer.tokens), answer.ending, reasons_first)
    if found is None or not _value(found[1]).is_integer():
        return None
    end = 0
    for token in answer.tokens:
        if (end := end + len(token.text)) > found.start(1):
            return _mean(_shares(token)) if _spelling(token.text) in _SPELLINGS else None
    return None


def first_token_score(answer: Answer) -> tuple[float, float] | None:
    """The mean and total probability of the scores among the first token's alternatives."""
    shares = _shares(answer.tokens[0]) if answer.tokens else {}
    mean = _mean(shares)
    return None if mean is None else (mean, sum(shares.values()))


def _find(text: str, ending: Ending, reasons_first: bool) -> re.Match[str] | None:
    if ending == "cut off":
        # The sentence was cut off, so a final "I" or "it has 2" is no score.
        text = f"{text.rstrip()} more"
    text = _NO_SCORE.sub(lambda match: " " * len(match[0]), text).rstrip()
    if labelled := list(_LABELLED.finditer(text)):
        return labelled[-1] if reasons_first else _OPENING.match(text) or labelled[0]
    if not reasons_first and (opening := _OPENING.match(text)):
        return opening
    # Without a label such as "Score:", a number counts only if it is the only one.
    start = text.rfind("\n") + 1 if reasons_first else 0
    found = [each for each in _ANYWHERE.finditer(text, start) if _stands_alone(each)]
    return found[-1] if len({_value(each[1]) for each in found}) == 1 else None


def _stands_alone(found: re.Match[str]) -> bool:
    """As in "I give it a 4.", and not in "It has 2 errors" or in the number of a list's item."""
    before, after = found.string[: found.start()], found.string[found.end() :]
    if not found[1][0].isdigit():
        return not re.search(r"\w\s*\Z", before) and not re.search(r"\w", after)
    return not re.match(r"[.)] +\w" if not before[-1:].strip("\n") else r" ?%| (?!out of)\w", after)


def _value(written: str) -> float:
    return float(_SPELLINGS.get(written.lower()) or written.replace(",", "."))


def _spelling(token: str) -> str:
    return token.strip(_MARKS).lower()


def _shares(token: Token) -> dict[int, float]:
    spelled = [(_spelling(text), exp(logprob)) for text, logprob in token.top]
    # "I" is the pronoun, unless the model thinks of Roman numerals.
    is_roman = any(spelling in _ROMAN[1:4] for spelling, _ in spelled)
    shares: dict[int, float] = defaultdict(float)
    for spelling, probability in spelled:
        if spelling in _SPELLINGS and (spelling != "i" or is_roman):
            shares[_SPELLINGS[spelling]] += probability
    return shares


def _mean(shares: dict[int, float]) -> float | None:
    mass = sum(shares.values())
    return sum(score * share for score, share in shares.items()) / mass if mass else None
