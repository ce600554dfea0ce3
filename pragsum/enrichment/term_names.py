"""Decides by which names a user's definitions are found in a sentence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from tokenizers import Tokenizer

from pragsum.enrichment.entries import Entry
from pragsum.enrichment.glossary import shipped_terms
from pragsum.enrichment.patterns import patterns_of
from pragsum.enrichment.terms import is_abbreviation, words_of
from pragsum.languages import word_list
from pragsum.models.layout import EMBEDDER_FOLDER, STARTER_FOLDER

# A longer list is a dictionary, whose everyday words, such as "lead", are not matched.
_LONGEST_GLOSSARY = 300
_BRACKETS = re.compile(r"(.+?) ?\(([^()]+)\)(.*)")
_CROSS_REFERENCE = re.compile(rf"{patterns_of('en')['see']} ([^.]+)\.?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Definition:
    term: str
    text: str
    other_names: tuple[str, ...] = ()
    # Whether its author set it out as a term, rather than wrote a sentence that reads like one.
    is_listed: bool = True


def name_entries(definitions: Sequence[Definition], language: str | None) -> list[Entry]:
    """An entry that says only "See X" gives X another name."""
    is_dictionary = sum(bool(each.term) for each in definitions) > _LONGEST_GLOSSARY
    aliases: dict[str, list[str]] = {}
    kept = []
    for each in dict.fromkeys(definitions):
        if each.term and (target := _CROSS_REFERENCE.fullmatch(each.text)):
            aliases.setdefault(target[1].casefold(), []).append(each.term)
        else:
            kept.append(each)
    return [_entry(each, aliases, language, is_dictionary) for each in kept]


def _entry(
    each: Definition, aliases: dict[str, list[str]], language: str | None, is_dictionary: bool
) -> Entry:
    term, *spelled = _forms(each.term)
    given = [term, *spelled, *each.other_names, *aliases.get(term.casefold(), ())]
    names = [name for name in dict.fromkeys(given) if any(map(str.isalpha, name))]
    if is_dictionary or not each.is_listed:
        paired = () if is_dictionary else spelled
        names = [name for name in names if name in paired or _is_distinct(name, language)]
    exact = tuple(name for name in names if _needs_capitals(name))
    loose = tuple(name for name in names if name not in exact)
    return Entry(term, each.text, "", language, loose, exact)


def _forms(term: str) -> list[str]:
    """Both forms in "Return on Equity (ROE)" or "ROE (return on equity)"; not "Lead (metal)"."""
    if not (match := _BRACKETS.fullmatch(term)):
        return [term]
    outside, inside = (match[1] + match[3]).strip(), match[2].strip()
    is_pair = any(is_abbreviation(text.partition(" ")[0]) for text in (outside, inside))
    return [outside, inside] if is_pair else [outside]


def _needs_capitals(name: str) -> bool:
    return is_abbreviation(name) and (len(name) <= 3 or _is_everyday(name))


def _is_distinct(name: str, language: str | None) -> bool:
    """A word with several senses is left to the shipped glossary, which can tell them apart."""
    words = words_of(name)
    known = next(shipped_terms(language).named(words), None)
    if known and (name.upper() not in known.abbreviations or not _is_everyday(name)):
        return not (known.needs or known.unless) or len(words) > 1
    return len(words) > 1 or (len(name) > 2 and (is_abbreviation(name) or not _is_everyday(name)))


def _is_everyday(name: str) -> bool:
    """Whether it is on the English list, or is common enough to be one token of the starter."""
    return name.isalpha() and (
        words_of(name)[0] in word_list("en", "everyday_words")
        or len(_tokenizer().encode(name, add_special_tokens=False)) == 1
    )


@cache
def _tokenizer() -> Tokenizer:
    return Tokenizer.from_file(str(STARTER_FOLDER / EMBEDDER_FOLDER / "tokenizer.json"))
