"""The phrases in a language's `briefs.toml`, as patterns over folded words."""

import re
from functools import cache
from typing import NamedTuple

from pragsum.languages import language_data
from pragsum.text.phrases import at_word_start


class Phrases(NamedTuple):
    empty: re.Pattern[str]
    refers_back: re.Pattern[str]
    old_forecast: re.Pattern[str]
    parent_only: re.Pattern[str]
    describes_company: re.Pattern[str]
    economy: re.Pattern[str]


@cache
def phrases_of(language: str | None) -> Phrases:
    lists = language_data(language, "briefs")["phrases"]
    return Phrases(*(at_word_start(lists[name]) for name in Phrases._fields))
