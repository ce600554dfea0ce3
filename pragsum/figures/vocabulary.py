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
    """The tables of `figures.toml`. The English file explains each key."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.decimal_mark: str = data["decimal_mark"]
        self.needles: dict[str, list[str]] = data["needles"]
        self.header = Terms(data["header"], squeezed=True)
        labels = data["figures"] | data["labels"]
        equity = "|".join([*labels["equity"], *labels["owners_equity"], *labels["net_assets"]])
        self.labels = Terms(labels | {"equity_total": [f"(?m:^(?:{equity})$)"]}, squeezed=True)
        self.periods = Terms(data["periods"])
        self.units = Terms(data["units"])
        self.currencies = Terms(data["units"]["currencies"])
        self.minor_units = Terms(data["units"]["minor"])
        minor = map(self.minor_units.source, self.minor_units.data)
        self.hundredths = self.units.compile("|".join([self.units.source("cents"), *minor]))
        self.dividend = Terms(data["dividend"])


@cache
def vocabulary(language: str | None) -> Vocabulary:
    return Vocabulary(language_data(language, "figures"))
