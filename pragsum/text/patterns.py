"""A language's regular expressions, which match folded text and compile when first used."""

import re
from functools import cache
from typing import Any

from pragsum.text.folding import fold

_NOT_ESCAPED = re.compile(r"(\\.)|[^\\]+")
# Text from PDFs often loses the ligature, as in "prot" and "signi cant".
_LIGATURE = re.compile(r"(?<=[^\W\d])fi(?=[^\W\d])")


class Terms:
    """One table of a language's file. `terms["key"]` is that key's choice of patterns."""

    def __init__(self, data: dict[str, Any], *, squeezed: bool = False) -> None:
        self.data = data
        self._squeezed = squeezed
        self._compiled: dict[str, re.Pattern[str]] = {}

    def __getitem__(self, key: str) -> re.Pattern[str]:
        if key not in self._compiled:
            self._compiled[key] = self.compile(self.source(key))
        return self._compiled[key]

    def source(self, key: str) -> str:
        return "|".join(self.data[key]) or "(?!)"

    def compile(self, source: str) -> re.Pattern[str]:
        return _compile(source, self._squeezed)


@cache
def _compile(source: str, squeezed: bool) -> re.Pattern[str]:
    source = _NOT_ESCAPED.sub(lambda match: match[1] or fold(match[0]), source)
    source = _LIGATURE.sub("(?:fi| )?", source)
    return re.compile(source.replace(" ?", "").replace(" ", "") if squeezed else source)
