"""What a user asks of search, checked once for the command line, Python and the web pages."""

import re
from dataclasses import dataclass

from pragsum.errors import UsageError
from pragsum.questions.terms import words_of

MATCH_KINDS = ("both", "meaning", "words")
DEFAULT_LIMIT, DEFAULT_COMPANIES = 10, 100
_MOST_RESULTS = 1000
_MOST_WORDS, _MOST_CHARACTERS = 500, 20_000
_QUOTED = re.compile(r'\s*["“„«][^"“”„«»]*["”“»]\s*')


@dataclass(frozen=True)
class SearchRequest:
    text: str
    company: str | None = None
    year: int | None = None
    language: str | None = None
    report: str | None = None
    limit: int | None = None
    by: str = "both"
    per_company: bool = False

    def __post_init__(self) -> None:
        if len(self.text) > _MOST_CHARACTERS:
            raise UsageError(f"Search for at most {_MOST_CHARACTERS:,} characters.")
        if self.text.encode(errors="replace").decode() != self.text:
            raise UsageError("The query is not valid Unicode. Set the terminal to UTF-8.")
        if not 1 <= (count := len(words_of(self.text))) <= _MOST_WORDS:
            raise UsageError(f"Search for 1 to {_MOST_WORDS} words, not {count:,}.")
        if not 1 <= self.count <= _MOST_RESULTS:
            raise UsageError(f"The limit should be from 1 to {_MOST_RESULTS}, not {self.limit}.")
        if self.by not in MATCH_KINDS:
            raise UsageError(f"Search by one of {', '.join(MATCH_KINDS)}, not by {self.by!r}.")

    @property
    def count(self) -> int:
        if self.limit is None:
            return DEFAULT_COMPANIES if self.per_company else DEFAULT_LIMIT
        return self.limit

    @property
    def is_quoted(self) -> bool:
        """A query in quotation marks is only words to find, and names no company or year."""
        return bool(_QUOTED.fullmatch(self.text))
