"""Finds where a company's name starts and ends in a line."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from pragsum.documents.metadata.cues import Cues
from pragsum.text.folding import fold

_MOST_WORDS = 8
_REACH = 110
_BOUNDARY = re.compile(r"[\n\t|:;•©“”\"«»„]| [-–—/] ")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_NAME_WORD = re.compile(r"[(@]?[^\W_][\w&'’.+!/-]*\)?,?")
_LOWER_NAME = re.compile(r"[^\W\d_][\w.-]*\w")
_NUMBER = re.compile(r"[\d\W]+")


class Name(NamedTuple):
    # Without the legal form.
    stem: str
    printed: str

    @property
    def key(self) -> str:
        """The same for all spellings of one name."""
        stem = fold(self.stem).replace(" and ", "&").removeprefix("the ")
        return _NOT_A_LETTER.sub("", stem.removesuffix(" company").removesuffix(" co"))


def legal_names(text: str, cues: Cues) -> Iterator[Name]:
    """The names that end in a legal form."""
    for form in cues.legal_form.finditer(text):
        before = _BOUNDARY.split(text[max(0, form.start() - _REACH) : form.start()])[-1]
        words = before.split()
        after_numbers = list(takewhile(lambda word: not word.isdecimal(), reversed(words)))
        stands_alone = len(after_numbers) < 6 and text[form.end() : form.end() + 1] in "\n"
        if stem := _last_name(words, cues, any_case=stands_alone):
            yield _with_form(stem, form[0], text[form.end() : form.end() + 12], cues)


def name_at_start(text: str, cues: Cues) -> Name | None:
    """The name that a text is known to start with, such as an auditor's addressee."""
    text = text.lstrip(' \n"“«„')[:_REACH].partition("\n")[0]
    if (form := cues.legal_form.search(text)) is None:
        return _formless_name(text, cues)
    words = text[: form.start()].split()
    stem = _last_name(words, cues, any_case=len(words) < 6)
    if stem is None or len(stem.split()) < len(words) - 1:
        return _formless_name(text, cues)
    return _with_form(stem, form[0], text[form.end() :], cues)


def _formless_name(text: str, cues: Cues) -> Name | None:
    """A name that its last word or what follows it shows to be a company's, as "3M Company"."""
    text = text.removeprefix("The ").removeprefix("THE ")
    if not text[:1].isupper() and not text[:1].isdigit():
        return None
    following = cues.after_name.search(text.lower())
    words = text[: following.start() if following else None].rstrip(":;.,").split()
    if not words or not (following or words[-1].title() in cues.group_after):
        return None
    name = _last_name(words, cues, any_case=False)
    return Name(name, name) if name and len(name.split()) == len(words) else None


def capitalized_names(text: str, cues: Cues) -> Iterator[Name]:
    """Every run of capitalized words that could be a name."""
    for part in _BOUNDARY.split(text):
        words = part.split()
        while words:
            if _is_name_word(words[-1]) and (stem := _last_name(words, cues, any_case=False)):
                name = stem.rstrip("," if stem.count(".") > 1 else ",.")
                yield Name(name, name)
                del words[-len(stem.split()) :]
            else:
                words.pop()


def _with_form(stem: str, form: str, after: str, cues: Cues) -> Name:
    """A name may have two forms, as in "Acme Corporation plc" and "Acme Co., Inc."."""
    comma = "," if after.startswith(",") and form.lower() == " co." else ""
    if second := cues.legal_form.match(after, len(comma)):
        return Name(stem + form, stem + form + comma + second[0])
    if form.endswith(".") and len(form) > 6 and form.count(".") == 1:
        form = form[:-1]
    return Name(stem.rstrip(","), stem + form)


def _last_name(words: list[str], cues: Cues, *, any_case: bool) -> str | None:
    taken: list[str] = []
    for word in reversed(words[-_MOST_WORDS:]):
        if fold(word) not in cues.connectors and not _continues(word, taken, cues, any_case):
            break
        taken.append(word)
    while taken and _only_connects(taken[-1], cues):
        taken.pop()
    if all(fold(word).strip(".,()") in cues.generic | cues.connectors for word in taken):
        return None
    name = " ".join(reversed(taken))
    if name.count("(") > name.count(")"):
        name = name.rpartition("(")[2]
    return name if len(name) > 1 and name.count("(") == name.count(")") else None


def _continues(word: str, taken: list[str], cues: Cues, any_case: bool) -> bool:
    """Whether a word belongs to the name whose later words are taken, the last first."""
    if taken and _ends_earlier_phrase(word, taken[-1], cues):
        return False
    # Two capitals are initials where the rest is not in capitals, as in "IS Pharma".
    is_initials = bool(taken) and len(word) == 2 and word.isupper() and not taken[-1].isupper()
    if fold(word).replace("’", "'").strip(".,()") in cues.not_in_names and not is_initials:
        return False
    is_lower_name = any_case and _LOWER_NAME.fullmatch(word) is not None
    return _is_name_word(word) or is_lower_name or _is_numeral(word, taken, cues)


def _only_connects(word: str, cues: Cues) -> bool:
    """Whether a word can't start a name: "of" and "d'Aubrelle" can't, "De" as in "De Vere" can."""
    if fold(word) in cues.connectors:
        return word not in cues.particles
    return word[0].islower() and word[1:2] in ("'", "’")


def _is_numeral(word: str, taken: list[str], cues: Cues) -> bool:
    """A number is a name's only where nothing else could be, as in "600 Group"."""
    is_number = word.isdecimal() and len(word) == 3
    return is_number and bool(taken) and all(fold(each) in cues.generic for each in taken)


def _is_name_word(word: str) -> bool:
    is_capitalized = not word.islower() or word[0].isdigit()
    return is_capitalized and _NAME_WORD.fullmatch(word) is not None and not _NUMBER.fullmatch(word)


def _ends_earlier_phrase(word: str, following: str, cues: Cues) -> bool:
    """Whether the word ends a clause, a sentence or another name. "J." and "St." don't."""
    has_last_stop = word[-1] == "." and word.count(".") == 1
    if word[-1] == "," or (has_last_stop and len(word) > 4):
        return True
    is_set_off = (has_last_stop and len(word) > 3) or fold(following) in cues.connectors
    return is_set_off and bool(cues.legal_form.fullmatch(f" {word}"))
