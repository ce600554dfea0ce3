"""The titles, phrases and words that the language files give the ranker."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, cast, get_args

from pragsum.languages import language_data
from pragsum.text import folding

# Where two titles start at the same word, the earlier role here wins.
Role = Literal[
    "contents", "legal", "auditor", "supervisory", "formal", "letter", "chief",
    "highlights", "review", "results", "business", "outlook", "other",
]  # fmt: skip
ROLES: tuple[Role, ...] = get_args(Role)
TOPICS = (
    "writer", "company", "revenue", "profit", "change",
    "dividend", "outlook", "amount", "thanks", "oversight",
)  # fmt: skip
ESSENTIALS = ("profit", "revenue", "dividend", "outlook")

# Text out of a PDF often has a space after an apostrophe. In "directors’ report" it parts words.
_APOSTROPHE = re.compile(r"['’‘`](?:(?<=\ws.)(?= (?!s\b))| ?)")
_NUMBERING = re.compile(r"\d*(?:[^\W\d_]|[IVX]{2,4})[.)]")


@dataclass(frozen=True, slots=True)
class Cues:
    """Patterns over folded text. `titles` and `topics` name their finding in `lastgroup`."""

    titles: re.Pattern[str]
    topics: re.Pattern[str]
    salutation: re.Pattern[str]
    sign_off: re.Pattern[str]
    signer: re.Pattern[str]
    boilerplate: re.Pattern[str]
    referral: re.Pattern[str]
    partial: re.Pattern[str]
    connective: re.Pattern[str]
    # One for each of `ESSENTIALS`.
    essentials: tuple[re.Pattern[str], ...]


@dataclass(frozen=True, slots=True)
class Label:
    """What a short line says of the report's structure."""

    role: Role | None = None
    # The title starts the line, and is most of it.
    is_bare_title: bool = False
    is_salutation: bool = False
    is_sign_off: bool = False
    is_signature: bool = False


NO_LABEL = Label()


def fold(text: str) -> str:
    """The text's words in lower case, without accents, apostrophes or other punctuation."""
    plain = _plain(text)
    if plain.isascii():  # The same words, without a pattern.
        return " ".join(plain.encode().translate(folding.ASCII_FOLDING).decode().split())
    return " ".join(folding.WORD.findall(plain))


def _plain(text: str) -> str:
    return _APOSTROPHE.sub("", folding.fold(text))


def _any_of(patterns: Iterable[str]) -> str:
    # Unnamed groups don't capture, so that `lastgroup` is the named one.
    return "|".join(re.sub(r"\((?!\?)", "(?:", _plain(pattern)) for pattern in patterns)


def _at_word_start(patterns: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<![^ ])(?:{_any_of(patterns)})")


@cache
def cues_of(language: str | None) -> Cues:
    data = language_data(language, "sections")
    borrowed = language_data(None, "sections")["titles"]
    titles = (
        f"(?P<{role}>{_any_of(dict.fromkeys(data['titles'][role] + borrowed[role]))})"
        for role in ROLES
    )
    topics = (f"(?P<{topic}>{_any_of(data['words'][topic])})" for topic in TOPICS)
    return Cues(
        titles=re.compile(rf"(?<![^ ])(?:{'|'.join(titles)})"),
        topics=re.compile("|".join(topics)),
        salutation=re.compile(_any_of(data["salutations"])),
        sign_off=re.compile(_any_of(data["sign_offs"])),
        signer=re.compile(rf"\b(?:{_any_of(data['signers'])})\b"),
        boilerplate=_at_word_start(data["boilerplate"]),
        essentials=tuple(_at_word_start(data["essentials"][name]) for name in ESSENTIALS),
        partial=_at_word_start(data["partial"]),
        referral=re.compile(_any_of(data["referrals"])),
        connective=re.compile(rf"(?:{_any_of(data['connectives'])})\b"),
    )


@lru_cache(maxsize=2**14)
def label_line(line: str, language: str | None) -> Label:
    cues = cues_of(language)
    words = folding.LETTERS.findall(_plain(line))
    # "7A.", "II." and "β)" number a heading.
    if len(words) > 1 and _NUMBERING.match(line):
        del words[0]
    text = " ".join(words)
    if cues.sign_off.fullmatch(text):
        return Label(is_sign_off=True)
    is_salutation = cues.salutation.match(text) is not None
    if title := cues.titles.search(text):
        is_bare = 2 * len(title[0]) > len(text) or (title.start() < 8 and len(title[0]) > 20)
        return Label(cast(Role, title.lastgroup), is_bare, is_salutation)
    if is_salutation:
        return Label(is_salutation=True)
    return Label(is_signature=True) if len(words) < 10 and cues.signer.search(text) else NO_LABEL
