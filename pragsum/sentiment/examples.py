"""Labelled sentences, and their split."""

import re
import unicodedata
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

Split = Literal["train", "test"]

_TESTED_ONE_IN = 5
_LINK = re.compile(r"https?://\S+")


@dataclass(frozen=True, slots=True)
class Example:
    sentence: str
    label: str


def fingerprint(sentence: str) -> str:
    """The same for copies that differ in case, spacing, punctuation, accents, links or figures."""
    plain = unicodedata.normalize("NFKD", _LINK.sub("", sentence.casefold()))
    return sha256("".join(filter(str.isalpha, plain)).encode()).hexdigest()


def split_of(sentence: str) -> Split:
    """By the sentence alone, so that it stays on its side as files grow, and in every data set."""
    return "train" if int(fingerprint(sentence), 16) % _TESTED_ONE_IN else "test"
