"""Some of a report's sentences, read once for the model and for the choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from pragsum.documents.model import Document
from pragsum.figures import key_figures, read_statements
from pragsum.figures.model import Statements
from pragsum.models.layout import STARTER_FOLDER
from pragsum.outline import outline_of
from pragsum.ranking.lexicon import Words
from pragsum.ranking.model import Reader, load_reader
from pragsum.ranking.units import Unit
from pragsum.topics.amounts import Amounts, read_amounts
from pragsum.topics.sentences import read_sentences
from pragsum.topics.terms import Indexes, Terms, read_terms
from pragsum.topics.ties import Figures


@dataclass(frozen=True)
class Reading:
    document: Document
    units: Sequence[Unit]
    # None where the units are only a few of the report's, which is much quicker.
    statements: Statements | None = None

    @classmethod
    def whole(cls, document: Document) -> "Reading":
        return cls(document, read_sentences(document), read_statements(document))

    @cached_property
    def figures(self) -> Figures:
        return self.statements.figures if self.statements else key_figures(self.document)

    @cached_property
    def texts(self) -> list[str]:
        return [unit.text for unit in self.units]

    @cached_property
    def terms(self) -> Terms:
        return read_terms(self.texts, self.document.language)

    @cached_property
    def amounts(self) -> Amounts:
        return read_amounts(self.texts, self.document.language)

    @cached_property
    def words(self) -> Words:
        return starter_reader().look_up(self.texts, self.document.language)

    @cached_property
    def titles(self) -> tuple[Terms, Indexes]:
        """The distinct titles, and which of them each unit stands under."""
        outline = outline_of(self.document)
        numbers: dict[str, int] = {}
        under = [
            numbers.setdefault(outline.title_at(unit.block) or "", len(numbers))
            for unit in self.units
        ]
        return read_terms(list(numbers), self.document.language), np.array(under, np.intp)


@cache
def starter_reader() -> Reader:
    """The model was trained with the starter's embedder, so a home's own doesn't replace it."""
    return load_reader(STARTER_FOLDER)
