"""Finds terms by name, at a cost that depends on the sentence and not on the number of terms."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pragsum.enrichment.entries import Entry
from pragsum.text.folding import fold_forms

# In a home. The `knowledge` asset writes it, so that summaries are explained with no database.
HOME_FILE = Path(".state") / "terms.json"

# Hyphens and apostrophes only part words. Any other mark is a token, so no name spans a comma.
_TOKEN = re.compile(r"[^\W_]+(?:&[^\W_]+)*|[^\s\w'’‐‑–-]")
_PLURAL = re.compile(r"(?<=ss)es$|(?<=[^\W\d]x)es$|(?<=\w\w[^sui])s$")
_IN_BRACKETS = re.compile(r"""\(['"‘“]?([A-Z][A-Z&]{1,6})s?['"’”]?\)""")
_CONTEXT = 90
_LONGEST_NAME = 20


@dataclass(frozen=True)
class TermIndex:
    # Entries' fields. An entry is built only when it is found, so that a large file loads quickly.
    rows: Sequence[Sequence[Any]]
    # The entries' rows by a name's words. Each prefix of a name is a key too, with no rows.
    names: Mapping[str, Sequence[int]]

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "TermIndex":
        rows: list[Sequence[Any]] = []
        names: dict[str, list[int]] = {}
        for entry in entries:
            for words in map(words_of, (*entry.names, *entry.abbreviations)):
                if not 0 < len(words) <= _LONGEST_NAME:
                    continue
                for length in range(1, len(words)):
                    names.setdefault(" ".join(words[:length]), [])
                names.setdefault(" ".join(words), []).append(len(rows))
            rows.append(astuple(entry))
        return cls(rows, names)

    @classmethod
    def load(cls, path: Path) -> "TermIndex":
        return cls(*json.loads(path.read_bytes()))

    def to_json(self) -> str:
        return json.dumps([self.rows, self.names])

    def entry(self, row: int) -> Entry:
        term, text, source, language, names, abbreviations, *guards = self.rows[row]
        return Entry(term, text, source, language, tuple(names), tuple(abbreviations), *guards)

    def named(self, words: Sequence[str]) -> Iterator[Entry]:
        return map(self.entry, self.names.get(" ".join(words), ()))


def home_terms(home: Path | None) -> TermIndex:
    if home is None or not (home / HOME_FILE).is_file():
        return TermIndex.of(())
    return _loaded(home / HOME_FILE, (home / HOME_FILE).stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _loaded(path: Path, _changed_at: int) -> TermIndex:
    return TermIndex.load(path)


def find_terms(
    sentence: str,
    language: str | None,
    indexes: Sequence[TermIndex],
    defined: Mapping[str, str] | None = None,
) -> list[tuple[str, Entry]]:
    """Each term once, as the sentence writes it. The longest name wins, then the first index.

    `defined` is the abbreviations that the text itself spells out.
    """
    defined = abbreviations_defined_in(sentence) if defined is None else defined
    tokens = list(_TOKEN.finditer(sentence))
    words = [_stem(token[0]) for token in tokens]
    found: dict[Entry, str] = {}
    free = 0
    for first in range(len(words)):
        if first < free:
            continue
        for last in range(_reach(words, first, indexes), first, -1):
            start, end = tokens[first].start(), tokens[last - 1].end()
            named = (entry for index in indexes for entry in index.named(words[first:last]))
            fitting = (e for e in named if _fits(e, sentence, start, end, language, defined))
            if entry := next(fitting, None):
                found.setdefault(entry, sentence[start:end])
                free = last
                break
    return [(written, entry) for entry, written in found.items()]


def _reach(words: Sequence[str], first: int, indexes: Sequence[TermIndex]) -> int:
    """The end of the longest run of words from `first` that is a prefix of a name."""
    reach = first
    for index in indexes:
        while reach < len(words) and " ".join(words[first : reach + 1]) in index.names:
            reach += 1
    return reach


def abbreviations_defined_in(text: str) -> dict[str, str]:
    """A phrase such as "proton beam therapy (PBT)" gives PBT a meaning of the text's own."""
    defined = {}
    for match in _IN_BRACKETS.finditer(text):
        letters = match[1].replace("&", "").lower()
        context = text[max(0, match.start() - _CONTEXT) : match.start()]
        # An accent that stands alone folds to nothing.
        before = list(filter(None, words_of(context)))
        for words in (before, [word for word in before if len(word) > 3]):
            if "".join(word[0] for word in words[-len(letters) :]) == letters:
                defined[match[1]] = " ".join(words[-len(letters) :])
    return defined


def words_of(text: str) -> list[str]:
    return [_stem(token) for token in _TOKEN.findall(text)]


def is_abbreviation(name: str) -> bool:
    capitals = sum(map(str.isupper, name))
    return " " not in name and (capitals > 1 or name.isupper())


@lru_cache(maxsize=2**16)
def _stem(token: str) -> str:
    """Without case, accents or an English plural's ending, and with -ize as -ise."""
    if token[:-1].isupper() and token.endswith("s") and len(token) > 2:
        token = token[:-1]
    word = fold_forms(token).replace("iz", "is")
    return f"{word[:-3]}y" if word.endswith("ies") and len(word) > 4 else _PLURAL.sub("", word)


def _fits(
    entry: Entry,
    sentence: str,
    start: int,
    end: int,
    language: str | None,
    defined: Mapping[str, str],
) -> bool:
    written = sentence[start:end]
    before, after = sentence[max(0, start - _CONTEXT) : start], sentence[end : end + _CONTEXT]
    if (spelled := defined.get(written.removesuffix("s"))) and not _stands_for(entry, spelled):
        return False
    if not any(words_of(name) == words_of(written) for name in entry.names):
        if not _is_its_abbreviation(entry, written, before + after):
            return False
    elif language and entry.language not in (None, language) and _is_one_plain_word(written):
        # One word of another language may be a false friend: "Provision" is a German commission.
        return False
    around = f"{before.replace('@', '')}@{after.replace('@', '')}"
    if entry.unless and _pattern(entry.unless).search(around):
        return False
    return not entry.needs or bool(_pattern(entry.needs).search(around))


def _is_its_abbreviation(entry: Entry, written: str, context: str) -> bool:
    # Among capitals, "AIM" and "IT" are words.
    among_capitals = context.isupper() and len(context.split()) > 2
    return not among_capitals and bool(
        {written, written.removesuffix("s")} & {*entry.abbreviations}
    )


def _is_one_plain_word(written: str) -> bool:
    return written[1:].islower() and written.isalpha()


def _stands_for(entry: Entry, spelled: str) -> bool:
    said = set(words_of(" ".join([entry.text, *entry.names])))
    return 2 * sum(word in said for word in spelled.split()) > len(spelled.split())


@cache
def _pattern(guard: str) -> re.Pattern[str]:
    return re.compile(guard, re.IGNORECASE)
