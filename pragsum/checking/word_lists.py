"""A language's words for the figure check and for reading an LLM's replies."""

import re
from functools import cache

from pragsum.figures.vocabulary import vocabulary
from pragsum.languages import language_data, language_file
from pragsum.text.folding import fold_keeping_offsets
from pragsum.text.named_patterns import NamedPatterns, pattern_of


def _group_by_value(entries: str) -> dict[str, str]:
    """From "two=2 both=2" to {"2": "two both"}. Longer ones go first, as "six" starts "sixty"."""
    table: dict[str, str] = {}
    for entry in sorted(entries.split(), key=lambda entry: -entry.rindex("=")):
        words, _, value = entry.rpartition("=")
        table[value] = f"{table.get(value, '')} {words}"
    return table


class WordLists:
    def __init__(self, language: str) -> None:
        data = language_data(language, "checking")
        numbers, start = data["numbers"], r"(?<!\w)"
        self.language = language
        self.tokens_a_word: float = data["tokens_a_word"]
        self.decimal_mark = vocabulary(language).decimal_mark
        self.refusal, self.preamble, self.closing = (
            re.compile(rf"\W*(?:{pattern_of(data[key])})\b")
            for key in ("refusals", "preambles", "closings")
        )
        self.sources = re.compile(rf"(?:{pattern_of(data['sources'])}):?")
        self.cause, self.reporting = (
            re.compile(rf"\b(?:{pattern_of(data.get(key, ''))})\b")
            for key in ("causes", "reporting")
        )
        self.common, self.vague, self.when, self.of = (
            frozenset(fold_keeping_offsets(data.get(key, "")).split())
            for key in ("common", "vague", "when", "of")
        )
        spelled = _group_by_value(numbers["words"])
        self.number_word = NamedPatterns(spelled, after="")
        word, joiner = pattern_of(" ".join(spelled.values())), pattern_of(numbers["joiners"])
        self.number_words = re.compile(
            rf"{start}(?:{word})(?:[ -]?(?:(?:{joiner})[ -]?)?(?:{word})){{0,6}}(?![\w$])"
        )
        self.article = re.compile(pattern_of(numbers["articles"]))
        self.ordinals = NamedPatterns(_group_by_value(numbers["ordinals"]), start)
        self.shares = NamedPatterns(_group_by_value(numbers["shares"]), start)
        self.ordinal_ending = re.compile(rf"(?:{pattern_of(numbers['ordinal_endings'])})(?!\w)")
        self.minus = re.compile(rf"\b(?:{pattern_of(numbers['minus'])}) $")
        self.range = re.compile(rf" ?[-–] ?| (?:{pattern_of(numbers['ranges'])}) ")
        ends = r"(?![^\W\d_]|['&]\w)"
        self.scales = NamedPatterns(data["scales"], "[ -]?", rf"(?:{ends}|(?=eur|usd|chf|gbp))")
        self.units = NamedPatterns(data["units"], "[ -]?", rf"(?:(?<=%)|{ends})")
        self.currencies = NamedPatterns(data["currencies"], " ?")
        self.currency_before = NamedPatterns(data["currencies"], start, " ?$")
        self.listing = re.compile(pattern_of(data["tags"]["time"].get("respectively", "")))
        self.tags = {facet: NamedPatterns(table, start) for facet, table in data["tags"].items()}


@cache
def word_lists_of(language: str | None) -> WordLists:
    """A language without a file is read by the words of English."""
    has_file = language_file(language, "checking")
    return WordLists(language if language and has_file else "en")
