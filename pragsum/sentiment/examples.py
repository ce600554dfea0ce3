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
    """A hash that ignores case, spacing, punctuation, accents, links and figures."""
    return sha256(fold_letters(_LINK.sub("", sentence.casefold())).encode()).hexdigest()


def split_of(sentence: str) -> Split:
    """It depends on the sentence alone, so that new data never moves one to the other split."""
    return "train" if int(fingerprint(sentence), 16) % _TESTED_ONE_IN else "test"
