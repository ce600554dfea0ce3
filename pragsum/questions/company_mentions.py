"""Finds the companies that a question names: in full, in short, by initials or by ticker."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import product, takewhile
from typing import NamedTuple

from pragsum.companies.names import name_words
from pragsum.languages import known_languages, word_list
from pragsum.questions.collection import Report
from pragsum.questions.concepts import concepts
from pragsum.questions.question import vocabulary_for
from pragsum.questions.terms import located_words, words_of
from pragsum.questions.vocabulary import vocabulary_of

# Whether reports other than these companies' own use the words often.
IsCommon = Callable[[Sequence[str], set[str]], bool]

_LONGEST_NAME = 8
# A short name that more companies share names none of them.
_MOST_SHARING = 2
_CONNECTORS = ("and", "of", "the")
_POSSESSIVE = re.compile(r"['’]s?(?!\w)")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


class Form(IntEnum):
    """The surest first."""

    FULL_NAME = 0
    TICKER = 1
    FIRST_WORDS = 2
    FILE_NAME = 3
    # "AMD", "J&J", "AmEx"
    ABBREVIATION = 4
    LATER_WORD = 5


class Mention(NamedTuple):
    owners: set[str]
    form: Form
    start: int
    end: int


def find_companies(text: str, reports: Sequence[Report], is_common: IsCommon) -> list[Mention]:
    aliases = _aliases(tuple([(r.owner, r.company, r.ticker, r.report_id) for r in reports]))
    words, mentions, first = located_words(text), [], 0
    while first < len(words):
        runs = [words[first:end] for end in range(first + _LONGEST_NAME, first, -1)]
        found = (_mention(text, run, aliases, is_common) for run in runs)
        if mention := next(filter(None, found), None):
            mentions.append(mention)
        first += sum(start < mention.end for _, start, _ in runs[0]) if mention else 1
    return _without_doubtful(text, mentions)


def is_possessive(text: str, end: int) -> bool:
    """Whether the word that ends here is."""
    return bool(_POSSESSIVE.match(text, end))


def is_ordinary(word: str) -> bool:
    """Whether it is a usual word of business English."""
    everyday = word_list("en", "everyday_words")
    return word in vocabulary_of("en").words or not everyday.isdisjoint((word, word.rstrip("s")))


def _without_doubtful(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    """Beside a sure name, a part of one is as a rule only a word, as in "Alder's Swiss plant"."""
    sure = [
        each for each in mentions if each.form <= Form.TICKER or is_possessive(text, each.end)
    ] or [each for each in mentions if not text[each.start : each.end].islower()][:1]
    if not sure:
        return [each for each in mentions if each.form < Form.ABBREVIATION] or [*mentions]
    joining = {
        word for code in known_languages() for word in vocabulary_of(code).listed_words("joining")
    }
    kept: list[Mention] = []
    for each in mentions:
        gap = text[kept[-1].end : each.start] if kept else " "
        is_joined = gap != " " and joining.issuperset(words_of(gap))
        is_first = not kept and not text[each.start : each.end].islower()
        if each in sure or is_joined or is_first or any(each.owners <= k.owners for k in kept):
            kept.append(each)
    return kept


def _mention(
    text: str,
    run: Sequence[tuple[str, int, int]],
    aliases: dict[str, dict[str, Form]],
    is_common: IsCommon,
) -> Mention | None:
    words, start, end = [word for word, _, _ in run], run[0][1], run[-1][2]
    if words[0] in _CONNECTORS or words[-1] in _CONNECTORS:
        return None
    key = _key(words)
    # An "s" may be a possessive without its apostrophe.
    if not (forms := aliases.get(key) or aliases.get(key.removesuffix("s") if key[4:] else "")):
        return None
    form = min(forms.values())
    owners = {owner for owner, each in forms.items() if each == form}
    if len(owners) > _MOST_SHARING and form != Form.FULL_NAME:
        return None
    is_meant = _is_meant(text, start, end, form, lambda: is_common(words, owners))
    return Mention(owners, form, start, end) if is_meant else None


def _is_meant(text: str, start: int, end: int, form: Form, is_common: Callable[[], bool]) -> bool:
    """Many names are ordinary words too, as Target, Next and China Gold's first are."""
    typed = text[start:end]
    words = words_of(typed)
    has_case = not text.isupper() or typed == text
    is_in_capitals = has_case and sum(map(str.isupper, typed)) > 1
    is_marked = is_possessive(text, end) or (has_case and not typed.islower())
    if _is_finance_term(words):
        return form == Form.FULL_NAME and is_marked and (start > 0 or is_possessive(text, end))
    if form == Form.FULL_NAME and (is_marked or len(words) > 1):
        return True
    if form == Form.ABBREVIATION and not (is_in_capitals or "&" in typed):
        # "Amex" may be one, but "Amw" is too short to tell.
        is_marked = is_marked and len(typed) > 3
    is_spelled_as_name = is_in_capitals and len(words) == 1 and len(typed) > 2
    if form in (Form.TICKER, Form.FIRST_WORDS) and is_spelled_as_name:
        return True
    # In "What is Next's debt?", even an ordinary word is a name.
    if has_case and not typed.islower() and is_possessive(text, end) and start > 0:
        return form == Form.FILE_NAME or not is_common()
    plain_words = vocabulary_of("en").words
    is_plain = all(is_ordinary(word) if typed.islower() else word in plain_words for word in words)
    if is_plain and not (is_in_capitals and form == Form.FIRST_WORDS and len(words) > 1):
        return False
    if is_marked or "&" in typed:
        return not is_common()
    is_doubtful = form == Form.FIRST_WORDS and len(words) == 1 and _starts_a_term(text, end)
    return form < Form.ABBREVIATION and not is_doubtful and not is_common()


def _starts_a_term(text: str, end: int) -> bool:
    """Whether the word that ends here may only describe the next, as in "green energy"."""
    following = words_of(text[end:])
    if not following or not following[0].isalpha():
        return False
    vocabulary = vocabulary_for(words_of(text))
    named = vocabulary.concepts_in(following)
    is_concept = any(at.start == 0 and key in concepts() for key, at in named)
    return not (is_concept or vocabulary.is_empty_word(following[0]))


def _is_finance_term(words: Sequence[str]) -> bool:
    return any(
        len(places) == len(words)
        for language in known_languages()
        for _, places in vocabulary_of(language).concepts_in(words)
    )


@lru_cache(maxsize=2)
def _aliases(
    reports: Sequence[tuple[str, str | None, str | None, str]],
) -> dict[str, dict[str, Form]]:
    """For each way to name a company, the companies so named."""
    aliases: dict[str, dict[str, Form]] = defaultdict(dict)
    for owner, company, ticker, report_id in reports:
        in_file_name = takewhile(lambda word: not word.isdecimal(), words_of(report_id))
        keys = [
            *_name_keys(company or ""),
            (_key(words_of(ticker or "")), Form.TICKER),
            *((key, Form.FILE_NAME) for key in _leading_keys(list(in_file_name))),
        ]
        for key, form in keys:
            if len(key) > 1 and not key.isdecimal():
                aliases[key][owner] = min(form, aliases[key].get(owner, form))
    return dict(aliases)


@lru_cache(maxsize=8192)
def _name_keys(name: str) -> list[tuple[str, Form]]:
    words = [word for word in name_words(name) if word not in _CONNECTORS]
    plain = words[:-1] if words[1:] and words[-1] in ("company", "co", "com") else words
    # "PepsiCo" starts with "Pepsi".
    parts = [word for word in name_words(_CAMEL_CASE.sub(" ", name)) if word not in _CONNECTORS]
    return [
        *((_key(each), Form.FULL_NAME) for each in (words, plain, words_of(name))),
        *((key, Form.FIRST_WORDS) for each in (words, parts) for key in _leading_keys(each)),
        *((key, Form.ABBREVIATION) for key in _abbreviations(plain)),
        *((word, Form.LATER_WORD) for word in plain[1:]),
    ]


def _abbreviations(words: Sequence[str]) -> Iterator[str]:
    if len(words) > 1:
        yield "".join(word[0] for word in words)
    if len(words) == 2:
        yield f"{words[0][0]}n{words[1][0]}"
        yield from (words[0][:a] + words[1][:b] for a, b in product((2, 3), repeat=2))


def _leading_keys(words: Sequence[str]) -> list[str]:
    return [_key(words[:count]) for count in range(1, len(words) + 1)]


def _key(words: Sequence[str]) -> str:
    """Without spaces, as people write "Coca Cola", "Coca-Cola" and "CocaCola"."""
    return "".join(word for word in words if word not in _CONNECTORS)
