"""What a sentence says of each of its figures: of what, for when, and which way it moved."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pragsum.checking.quantities import Quantity


@dataclass(frozen=True, slots=True)
class Facet:
    """The value that a figure's words most likely give it, and all that they might."""

    likely: str | None = None
    possible: frozenset[str] = frozenset()

    @classmethod
    def of(cls, likely: str | None, possible: Iterable[str] = ()) -> "Facet":
        return cls(likely, frozenset([*possible, likely] if likely else possible))

    def allows(self, value: str) -> bool:
        return any(
            f"{value}.".startswith(f"{each}.") or each.startswith(f"{value}.")
            for each in self.possible
        )

    def contradicts(self, other: "Facet") -> bool:
        return bool(
            self.likely
            and other.likely
            and not self.allows(other.likely)
            and not other.allows(self.likely)
        )


@dataclass(eq=False)
class Mention:
    quantity: Quantity
    written: str
    # The texts of the tokens on either side, the nearest first.
    left: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    # Stems, each weighted by how closely it is bound to this figure.
    label: dict[str, float] = field(default_factory=dict)
    facets: dict[str, Facet] = field(default_factory=dict)
    # "change" (by), "level" (to) or "start" (from), where the words tell.
    role: str | None = None
    hedge: str | None = None
    year: int | None = None
    is_prior: bool = False
    may_be_prior: bool = False
    # For this year's figure: the one that it is compared with.
    prior: "Mention | None" = None
    # "up" or "down", by the figures themselves.
    trend: str | None = None
    # The other figures of its topic, and of its sentence.
    same_topic: "list[Mention]" = field(default_factory=list)
    neighbors: "list[Mention]" = field(default_factory=list)

    def facet(self, name: str) -> Facet:
        return self.facets.get(name) or Facet()
