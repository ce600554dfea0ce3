"""A reasoning model's thoughts count against the limit on its reply, so it needs more tokens."""

from dataclasses import dataclass

from pragsum.llm.messages import Answer, Reply
from pragsum.llm.tokens import estimate_tokens

FIRST_ALLOWANCE = 4000
LARGEST_ALLOWANCE = 16_000


@dataclass
class ThinkingAllowance:
    """The tokens that are added to each request. None until the model is seen to think."""

    tokens: int = 0

    def start(self) -> None:
        self.tokens = max(self.tokens, FIRST_ALLOWANCE)

    def enlarge(self, too_few: int) -> None:
        self._raise_to(max(FIRST_ALLOWANCE, 4 * too_few))

    def cover(self, reply: Reply) -> None:
        """Raises the allowance to twice what this reply's reasoning took, for the budget's sake."""
        self._raise_to(2 * reply.thinking_tokens // len(reply.answers))

    def _raise_to(self, tokens: int) -> None:
        self.tokens = max(self.tokens, min(tokens, LARGEST_ALLOWANCE))


def was_cut_by_thinking(answer: Answer, reply: Reply, wanted_tokens: int) -> bool:
    """Whether thoughts cut the answer short of the length that it was allowed."""
    if answer.ending != "cut off" or estimate_tokens(answer.text) >= wanted_tokens:
        return False
    # Not every server shows or counts thoughts. They then show as tokens that no text explains.
    written = sum(estimate_tokens(each.text) for each in reply.answers)
    has_unseen_tokens = (reply.completion_tokens or 0) > 3 * written + 20
    return not answer.text or reply.thinking_tokens > 0 or has_unseen_tokens
