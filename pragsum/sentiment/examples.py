"""Labelled sentences, and their split."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal

from pragsum.text.folding import fold_letters

Split = Literal["train", "test"]

_TESTED_ONE_IN = 5
_LINK = re.compile(r"https?://\S+")


@dataclass(frozen=True, slots=True)
class Example:
    sentence: str
    label: str


def fingerprint(sentence: str) -> str:
    """The same for copies that differ in case, spacing, punctuation, accents, links or figures."""
    return sha256(fold_letters(_LINK.sub("", sentence.casefold())).encode()).hexdigest()


def split_of(sentence: str) -> Split:
    """By the sentence alone, so that it stays on its side as files grow, and in every data set."""
    return "train" if int(fingerprint(sentence), 16) % _TESTED_ONE_IN else "test"
