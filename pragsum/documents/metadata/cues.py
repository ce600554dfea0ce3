"""A language's `metadata.toml`, where each field is explained, made ready."""

import re
from dataclasses import dataclass
from functools import cache

from pragsum.languages import language_data
from pragsum.text.folding import fold, without_accents
from pragsum.text.patterns import Terms


@dataclass(frozen=True, slots=True)
class Cues:
    language: str | None
    legal_form: re.Pattern[str]
    group_before: tuple[str, ...]
    group_after: tuple[str, ...]
    name_follows: tuple[str, ...]
    name_precedes: tuple[str, ...]
    particles: frozenset[str]
    exchanges: tuple[str, ...]
    # These three are folded.
    connectors: frozenset[str]
    not_in_names: frozenset[str]
    generic: frozenset[str]
    # The rest are for folded text.
    title: re.Pattern[str]
    after_name: re.Pattern[str]
    period: Terms
    period_needles: tuple[str, ...]
    period_cue: re.Pattern[str]
    title_period_cue: re.Pattern[str]
    # Its group `year` is there for a period of one year.
    period_length: re.Pattern[str]
    genre: Terms
    other_terms: tuple[str, ...]


@cache
def cues_of(language: str | None) -> Cues:
    own, shared = language_data(language, "metadata"), language_data(None, "metadata")

    def listed(key: str) -> list[str]:
        return list(dict.fromkeys(own[key] + shared[key]))

    def words(key: str) -> frozenset[str]:
        return frozenset(fold(f"{own[key]} {shared[key]}").replace("/", " ").split())

    forms = {
        each
        for form in listed("legal_forms")
        for each in (form, form.upper(), without_accents(form).upper())
    }
    patterns = Terms({key: listed(key) for key in ("titles", "after_name", "period_in_title")})
    period = Terms(own["period"])
    needles = tuple(map(fold, own["period"]["needles"]))
    year, other = period["whole_year"].pattern, period["other_length"].pattern
    interim_titles = own["genre"]["interim_titles"] + shared["genre"]["interim_titles"]
    longest_first = sorted(forms, key=lambda form: (-len(form), form))
    return Cues(
        language=language,
        legal_form=re.compile(rf" (?:{'|'.join(map(re.escape, longest_first))})(?![\w-])"),
        group_before=tuple(listed("group_before")),
        group_after=tuple(listed("group_after")),
        name_follows=tuple(own["name_follows"]),
        name_precedes=tuple(listed("name_precedes")),
        particles=frozenset(f"{own['particles']} {shared['particles']}".split()),
        exchanges=tuple(listed("exchanges")),
        connectors=words("connectors"),
        not_in_names=words("not_in_names") | words("months"),
        generic=words("generic"),
        title=patterns["titles"],
        after_name=patterns["after_name"],
        period=period,
        period_needles=needles,
        period_cue=re.compile("|".join(map(re.escape, needles))),
        title_period_cue=patterns["period_in_title"],
        period_length=re.compile(f"(?P<year>{year})|{other}"),
        genre=Terms(own["genre"] | {"interim_titles": list(dict.fromkeys(interim_titles))}),
        other_terms=tuple(map(fold, own["genre"]["other_terms"])),
    )
