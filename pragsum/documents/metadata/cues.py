"""The `metadata` table of a language's data file, where each field is explained, made ready."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from pragsum.languages import language_data
from pragsum.text.folding import without_accents

YEAR = r"(?:19[5-9]|20[0-9])[0-9](?![0-9]|[.,][0-9]{3})"


@dataclass(frozen=True, slots=True)
class Cues:
    legal_form: re.Pattern[str]
    group_before: tuple[str, ...]
    group_after: tuple[str, ...]
    name_follows: tuple[str, ...]
    name_precedes: tuple[str, ...]
    particles: frozenset[str]
    # These three are folded.
    connectors: frozenset[str]
    not_in_names: frozenset[str]
    generic: frozenset[str]
    # These two match lower case.
    period_ended: re.Pattern[str]
    title: re.Pattern[str]


@cache
def cues_of(language: str | None) -> Cues:
    own, shared = language_data(language, "metadata"), language_data(None, "metadata")

    def listed(key: str) -> list[str]:
        return list(dict.fromkeys(own[key] + shared[key]))

    def words(key: str) -> frozenset[str]:
        return frozenset(fold(f"{own[key]} {shared[key]}").split())

    forms = {
        each for form in listed("legal_forms") for each in (form, form.upper(), fold(form).upper())
    }
    longest_first = sorted(forms, key=lambda form: (-len(form), form))
    return Cues(
        legal_form=re.compile(rf" (?:{'|'.join(map(re.escape, longest_first))})(?![\w-])"),
        group_before=tuple(listed("group_before")),
        group_after=tuple(listed("group_after")),
        name_follows=tuple(own["name_follows"]),
        name_precedes=tuple(listed("name_precedes")),
        particles=frozenset(f"{own['particles']} {shared['particles']}".split()),
        connectors=words("connectors"),
        not_in_names=words("not_in_names") | words("months"),
        generic=words("generic"),
        period_ended=_any_of(listed("period_ended")),
        title=_any_of(listed("titles")),
    )


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Without accents, which capitals often lack. Not `casefold`: patterns match `lower` text."""
    return without_accents(text.lower().replace("’", "'"))


def _any_of(patterns: list[str]) -> re.Pattern[str]:
    return re.compile("|".join(dict.fromkeys([*patterns, *map(fold, patterns)])))
