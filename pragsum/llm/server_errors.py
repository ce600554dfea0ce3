"""What a server's error means, read from its status and its words."""

import re
from dataclasses import dataclass

_TOO_LONG = re.compile(
    r"context.(length|size|window)|maximum (context|model length)|max_model_len"
    r"|too (long|many tokens)|reduce the length|exceeds? the (available )?context"
    r"|token count.{0,40}exceeds"
)
_REPLY_LIMIT_TOO_HIGH = re.compile(
    r"max_?(completion|output)?_?tokens.{0,60}(too large|at most|less than|exceed|<=|range)"
    r"|in the completion|requested [1-9][\d,]* output tokens"
)
_REPLY_LIMIT_REACHED = re.compile(r"could not finish the message")
_NO_CREDIT = re.compile(r"insufficient.(quota|credit|balance|funds)|credit balance|limit: 0\b")
_DAILY = re.compile(r"per.?day|daily")
_BRIEF = re.compile(r"per.?(minute|second)")
# Gemini gives the time in its words and its details, and in no header.
_RETRY_DELAY = re.compile(r"(?:retry in|try again in|retry_?delay\W+) ?(\d+(?:\.\d+)?) ?(m?s)")
_CONTENT_POLICY = re.compile(r"content.(filter|policy|management)")


@dataclass(frozen=True)
class ErrorResponse:
    status: int
    body: object

    @property
    def message(self) -> str:
        """Gemini puts its error in a list."""
        found = self.body[0] if isinstance(self.body, list) and self.body else self.body
        for key in ("error", "message"):
            found = found.get(key, found) if isinstance(found, dict) else found
        return str(found or "")

    def mentions(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        return re.search(pattern, str(self.body).lower())

    @property
    def is_bad_request(self) -> bool:
        return self.status in (400, 422)

    @property
    def is_prompt_too_long(self) -> bool:
        may_be = self.is_bad_request or self.status == 500
        return self.status == 413 or bool(may_be and self.mentions(_TOO_LONG))

    @property
    def is_reply_limit_too_high(self) -> bool:
        return bool(self.is_bad_request and self.mentions(_REPLY_LIMIT_TOO_HIGH))

    @property
    def is_reply_limit_reached(self) -> bool:
        """OpenAI's answer when a reasoning model has too few tokens even to begin."""
        return bool(self.is_bad_request and self.mentions(_REPLY_LIMIT_REACHED))

    @property
    def is_against_policy(self) -> bool:
        return bool(self.is_bad_request and self.mentions(_CONTENT_POLICY))

    @property
    def is_out_of_credit(self) -> bool:
        """OpenAI says "current quota" of credit, and Gemini of its rate limits."""
        is_rate = self.mentions(_RETRY_DELAY) or self.mentions(_BRIEF) or self.mentions(_DAILY)
        is_quota = self.mentions("current quota") and not is_rate
        return self.status == 402 or bool(self.mentions(_NO_CREDIT) or is_quota)

    @property
    def is_daily_limit(self) -> bool:
        return self.status == 429 and bool(self.mentions(_DAILY))

    @property
    def retry_delay(self) -> float | None:
        """In seconds, where waiting will help and the server says for how long."""
        if self.status != 429 or self.is_out_of_credit or self.is_daily_limit:
            return None
        found = self.mentions(_RETRY_DELAY)
        return float(found[1]) / (1000 if found[2] == "ms" else 1) if found else None
