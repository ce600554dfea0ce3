"""The topics, and a passage on one of them."""

from dataclasses import dataclass

TOPICS = ("business", "results", "outlook", "liquidity", "risks")
BUSINESS, RESULTS, OUTLOOK, LIQUIDITY, RISKS = range(len(TOPICS))


@dataclass(frozen=True, slots=True)
class TopicPassage:
    """A sentence, or a few that belong together. It is cited to the page on which it starts."""

    topic: str
    text: str
    page: int | None
    section: str | None
    # Where it stands in the document: a block's index, and a start and an end in its text.
    spans: tuple[tuple[int, int, int], ...] = ()
