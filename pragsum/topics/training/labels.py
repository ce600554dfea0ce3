"""Model-labelled grades of sentences in public reports. They hold places, and no text."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pragsum.text.folding import fold_forms
from pragsum.topics.model import TOPIC_OF

LABELS_FILE = Path(__file__).with_name("labels.tsv")
# For each of `TOPICS`, and for each `Role`.
TOPIC_LETTERS, ROLE_LETTERS = "BROLK", "dbvcxergonflustk"
UNKNOWN = -1
_MARK = re.compile(r"(\w)(\d)(\^?)/?(\d*)")
_PLACE_LENGTH = 6
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NOT_DIGITS = re.compile(r"\D+")


class Label(NamedTuple):
    # 3 must be in a brief, 2 is good, 1 is on topic, and 0 was read and passed over.
    grade: int
    topic: int
    leans: bool = False
    role: int = UNKNOWN
    # The sentences that state one fact have one number.
    fact: int = UNKNOWN


@dataclass(frozen=True, slots=True)
class LabelledReport:
    # Its path in the data's archives.
    name: str
    # Reports of one company have one number, and so fall in one fold.
    company: int
    labels: dict[str, Label]

    def labels_of(self, sentences: Sequence[str]) -> list[Label | None]:
        """None for a sentence that the labeller was not shown."""
        return [self.labels.get(place_of(sentence)) for sentence in sentences]

    def must_know_facts(self) -> set[int]:
        """Empty where the labels don't say which sentences state the same fact."""
        return {label.fact for label in self.labels.values() if label.grade == 3} - {UNKNOWN}


def place_of(sentence: str) -> str:
    """A hash of its first letters and digits, which survives changes of spacing, case and marks."""
    letters = _NOT_LETTERS.sub("", fold_forms(sentence[:400]))[:60]
    key = letters + _NOT_DIGITS.sub("", sentence)[:6]
    return hashlib.blake2b(key.encode()).hexdigest()[:_PLACE_LENGTH]


def read_labels() -> list[LabelledReport]:
    rows = (line.split("\t") for line in LABELS_FILE.read_text("utf-8").splitlines())
    return [
        LabelledReport(row[0], int(row[1]), _parse(row[2].split()))
        for row in rows
        if not row[0].startswith("#")
    ]


def _parse(entries: Iterable[str]) -> dict[str, Label]:
    marks = (entry.partition(":") for entry in entries)
    return {place: _label(mark or "B0") for place, _, mark in marks}


def _label(mark: str) -> Label:
    match = _MARK.fullmatch(mark)
    assert match, mark
    letter, grade, leans, fact = match.groups()
    role = ROLE_LETTERS.find(letter)
    topic = TOPIC_LETTERS.index(letter) if role == UNKNOWN else TOPIC_OF[role]
    return Label(int(grade), topic, bool(leans), role, int(fact or UNKNOWN))
