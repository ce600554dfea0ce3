"""Whose ratings a sheet holds, so that importing neither doubles nor overwrites anyone's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pragsum.errors import UnreadableError
from pragsum.metrics.ratings.sheet import Rating

# A rating in the record, and the file that it came from.
Imported = tuple[Rating, str]


def name_raters(
    ratings: Sequence[Rating], given: str | None, file: str, earlier: Sequence[Imported]
) -> list[Rating]:
    """By the name that is given, else the sheet's own, else the file's."""
    own = {rating.rater for rating in ratings}
    if given and len(own) > 1:
        raise UnreadableError("the sheet names several raters; import it without --rater")
    name = given or (_unnamed_rater(ratings, file, earlier) if own == {""} else None)
    spelled = {rating.rater.casefold(): rating.rater for rating, _ in earlier}
    names = (name or rating.rater for rating in ratings)
    return [
        replace(rating, rater=spelled.get(each.casefold(), each))
        for rating, each in zip(ratings, names, strict=True)
    ]


def _unnamed_rater(ratings: Sequence[Rating], file: str, earlier: Sequence[Imported]) -> str:
    ours = {(rating.code, rating.question): rating.value for rating in ratings}
    values: dict[str, dict[tuple[str, str], float]] = defaultdict(dict)
    files = defaultdict(set)
    for rating, path in earlier:
        if (key := (rating.code, rating.question)) in ours:
            values[rating.rater][key] = rating.value
            files[rating.rater].add(path)
    stem = Path(file).stem
    same_file = [rater for rater in files if file in files[rater]]
    namesake = next((rater for rater in values if rater.casefold() == stem.casefold()), None)
    if namesake in same_file:
        return stem
    # A copy of a sheet under another name.
    if twin := next((rater for rater in (*same_file, *values) if values[rater] == ours), None):
        return twin
    if clash := next(iter(same_file), namesake):
        raise UnreadableError(
            f"the sheet names no rater, and {clash} has rated these summaries otherwise; "
            "say whose they are with --rater"
        )
    return stem
