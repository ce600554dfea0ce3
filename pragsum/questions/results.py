"""What a search gives, to the command line, Python and the web pages alike."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from typing import Any, Literal

from pragsum.outline import Part

Match = Literal["phrase", "words", "meaning"]


@dataclass(frozen=True)
class Answer:
    """A figure, a statement's line or a detail that the hit's page gives."""

    # One of the twelve figures, or "auditor" or "employees". None for any other line.
    name: str | None
    label: str
    # An amount is in whole units.
    value: float | str
    prior: float | None
    currency: str | None
    # As people write it: "$1.58bn (the year before: $1.37bn)".
    written: str


@dataclass(frozen=True)
class Hit:
    report_id: str
    company: str | None
    fiscal_year: int | None
    language: str | None
    # The first of `pages`. There is a second only where a phrase runs on to it.
    page: int | None
    pages: list[int]
    section: str | None
    part: Part
    match: Match
    similarity: float
    # Of the chunk that `text` is from, in its report.
    position: int
    text: str
    # Of `text` in the report's text.
    start: int
    # Offsets into `text`: of each match, and of the snippet.
    marks: list[tuple[int, int]]
    excerpt: tuple[int, int]
    answers: list[Answer]

    @property
    def snippet(self) -> str:
        """With each match between two pairs of asterisks."""
        return "".join(f"**{text}**" if is_match else text for text, is_match in self.pieces())

    def pieces(self) -> list[tuple[str, bool]]:
        """The snippet on one line, as pieces that each say whether they are a match."""
        pieces = [(text.replace("\t", " ").replace("\n", " "), m) for text, m in self._pieces()]
        return [piece for piece in pieces if piece[0]]

    def to_dict(self) -> dict[str, Any]:
        return {**asdict(self), "snippet": self.snippet}

    def _pieces(self) -> Iterator[tuple[str, bool]]:
        place, last = self.excerpt
        yield "… " * (place > 0 and self.text[place - 1] != "\n"), False
        for start, end in self.marks:
            if place <= start and end <= last:
                yield self.text[place:start], False
                yield self.text[start:end], True
                place = end
        yield self.text[place:last], False
        yield " …" * (self.text[last : last + 1] not in "\n"), False


class Results(list[Hit]):
    """The hits, the best first."""

    def __init__(self, hits: Iterable[Hit] = (), notes: Iterable[str | None] = ()) -> None:
        super().__init__(hits)
        # Sentences for the user, such as which reports the question was taken to name.
        self.notes = [note for note in notes if note]
