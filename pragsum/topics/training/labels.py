"""Model-labelled grades of sentences in public reports. They hold places, and no text."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pragsum.text.folding import fold_forms

LABELS_FILE = Path(__file__).with_name("labels.tsv")
# For each of `TOPICS`.
TOPIC_LETTERS = "brolk"
_PLACE_LENGTH = 6
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_NOT_DIGITS = re.compile(r"\D+")


class Label(NamedTuple):
    # 3 must be in a brief, 2 is good, 1 is on topic, and 0 was read and passed over.
    grade: int
    topic: int
    leans: bool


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
    labels = {}
    for entry in entries:
        place, _, mark = entry.partition(":")
        topic, grade, *leans = list(mark or "b0")
        labels[place] = Label(int(grade), TOPIC_LETTERS.index(topic), bool(leans))
    return labels
