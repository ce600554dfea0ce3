"""What a sentence's own words show. `folded` is the sentence as `fold_words` gives it."""

import re

from pragsum.ranking.cues import cues_of

# Two long words in capitals, a unit with no number before it, or a trend's arrow.
_CHART_LABEL = re.compile(
    r"[A-ZÄÖÜΑ-Ω]{5} (?:[A-ZÄÖÜΑ-Ω]{1,4} )?[A-ZÄÖÜΑ-Ω]{5}[^a-zα-ω]*+(?=[a-zα-ω])"
    r"| (?:in|en) (?:M\w{1,3}\. )?[%€$£](?!\S)|\((?:%|[£$€]\w{0,2})\)|[↑↓▲▼]"
)
_FOOTNOTE_DIGITS = "¹²³⁴⁵⁶⁷⁸⁹"
_MOST_CHART_LABELS = 2
_SHORTEST_CHART_TEXT = 200


def is_boilerplate(folded: str, language: str | None) -> bool:
    """A legal notice, a meeting's time and place, or a pointer to another page."""
    cues = cues_of(language)
    return bool(cues.boilerplate_opening.match(folded) or cues.boilerplate.search(f" {folded}"))


def leans_on_previous(folded: str, language: str | None) -> bool:
    """Whether it opens with a word such as "However" or "These", and needs the sentence before."""
    return cues_of(language).connective.match(folded) is not None


def is_chart_text(text: str) -> bool:
    """Whether it is the labels of charts or tiles, run together as if they were a sentence."""
    return len(text) > _SHORTEST_CHART_TEXT and len(_CHART_LABEL.findall(text)) > _MOST_CHART_LABELS


def speaks_of_result(folded: str, language: str | None) -> bool:
    """Whether it names revenue, profit or a dividend."""
    words = (word.rstrip(_FOOTNOTE_DIGITS) for word in folded.split())
    topics = map(cues_of(language).topics.fullmatch, words)
    return any(topic and topic.lastgroup in ("revenue", "profit", "dividend") for topic in topics)
