"""A checked draft, as the command line and the Python API give it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from pragsum.checking.evidence import Verdict

Outcome = Literal["passed", "failed", "unconfirmed", "unchecked"]


@dataclass(frozen=True, slots=True)
class CheckedClaim:
    text: str
    # An unchecked sentence has one too, so that no script takes it for passed.
    fault: str | None
    # Of the report's words that bear it out, or that come closest.
    page: int | None
    outcome: Outcome
    support: str | None = None
    # Why it is unconfirmed.
    note: str | None = None

    @classmethod
    def of(cls, text: str, verdict: Verdict, page: int | None) -> "CheckedClaim":
        if verdict.is_checked:
            outcome = outcome_of(verdict)
            return cls(text, verdict.fault, page, outcome, verdict.support, verdict.caveat)
        if verdict.figures:
            return cls(text, verdict.caveat, page, "unchecked", verdict.support)
        return cls(text, verdict.caveat, None, "unchecked")

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


class CheckedDraft(list[CheckedClaim]):
    """A claim for each sentence. `notes` say what limited the check."""

    def __init__(self, claims: Iterable[CheckedClaim], notes: Iterable[str] = ()) -> None:
        super().__init__(claims)
        self.notes = tuple(notes)

    @property
    def tally(self) -> str:
        counts = Counter(claim.outcome for claim in self)
        told = ", ".join(f"{count} {outcome}" for outcome, count in counts.most_common())
        return f"{len(self)} sentence{'s' * (len(self) != 1)}: {told}."


def outcome_of(verdict: Verdict) -> Outcome:
    if verdict.fault:
        return "failed"
    if not verdict.is_checked:
        return "unchecked"
    return "unconfirmed" if verdict.caveat else "passed"
