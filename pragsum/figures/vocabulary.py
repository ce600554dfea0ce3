"""A language's words for figures, compiled when first used."""

import re
from functools import cache
from typing import Any

from pragsum.languages import language_data
from pragsum.text.folding import fold
from pragsum.text.patterns import Terms

_NOT_LETTERS = re.compile(r"[\W\d_]+")


def squeeze(text: str) -> str:
    return _NOT_LETTERS.sub("", fold(text))


class Vocabulary:
    def __init__(self, data: dict[str, Any]) -> None:
        self.decimal_mark: str = data["decimal_mark"]
        self.statement = Terms(data["statement"], squeezed=True)
        self.units = Terms(data["units"])
        self.currencies = Terms(data["units"]["currencies"])
        self.minor_units = Terms(data["units"]["minor"])
        minor = map(self.minor_units.source, self.minor_units.data)
        self.hundredths = self.units.compile("|".join([self.units.source("cents"), *minor]))
        self.dividend = Terms(data["dividend"])


@cache
def vocabulary(language: str | None) -> Vocabulary:
    return Vocabulary(language_data(language, "figures"))
