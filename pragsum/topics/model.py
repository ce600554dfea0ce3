"""The topics, the roles that a sentence can play in them, and a passage on one of them."""

from dataclasses import dataclass
from enum import IntEnum

TOPICS = ("business", "results", "outlook", "liquidity", "risks")
BUSINESS, RESULTS, OUTLOOK, LIQUIDITY, RISKS = range(len(TOPICS))


class Role(IntEnum):
    """The kinds of fact that the topics are made of. A brief should have one of most kinds."""

    DEFINITION = 0
    PROFILE = 1
    REVENUE_CAUSE = 2
    PROFIT_CAUSE = 3
    ONE_OFF = 4
    EVENT = 5
    BARE_FIGURE = 6
    GUIDANCE = 7
    EXPECTATION = 8
    POSITION = 9
    FUNDING = 10
    CASH_FLOW = 11
    CONCENTRATION = 12
    DEPENDENCE = 13
    DISPUTE = 14
    OTHER_RISK = 15


# For each of `TOPICS`, its roles.
ROLES_OF = (
    slice(Role.DEFINITION, Role.REVENUE_CAUSE),
    slice(Role.REVENUE_CAUSE, Role.GUIDANCE),
    slice(Role.GUIDANCE, Role.POSITION),
    slice(Role.POSITION, Role.CONCENTRATION),
    slice(Role.CONCENTRATION, len(Role)),
)
TOPIC_OF = tuple(topic for topic, roles in enumerate(ROLES_OF) for _ in list(Role)[roles])


@dataclass(frozen=True, slots=True)
class TopicPassage:
    """A sentence, or a few that belong together. It is cited to the page on which it starts."""

    topic: str
    text: str
    page: int | None
    section: str | None
    # Where it stands in the document: a block's index, and a start and an end in its text.
    spans: tuple[tuple[int, int, int], ...] = ()
