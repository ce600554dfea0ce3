"""A language's `warnings.toml`, whose English file explains each key, made ready."""

from functools import cache

from pragsum.languages import language_data
from pragsum.summary import WarningKind
from pragsum.text.patterns import Terms

_OPTIONAL_KEYS = (
    "context", "heading", "denial", "harmless", "resolved", "earlier", "cleared_needles", "cleared",
)  # fmt: skip
_LONGEST_GAP = 110


@cache
def rules_of(language: str | None, kind: WarningKind) -> Terms:
    words = language_data(language, "warnings")
    table = {key: [] for key in _OPTIONAL_KEYS} | words["common"] | words[kind]
    gap = rf"(?:(?!{'|'.join(table['negations'])})[^;]){{0,{_LONGEST_GAP}}}?"
    return Terms({key: [each.replace("…", gap) for each in table[key]] for key in table})
