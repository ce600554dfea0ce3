"""Some of a report's sentences, read once for the model and for the choice among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pragsum.documents.model import Document
from pragsum.figures import key_figures, read_statements
from pragsum.figures.model import Statements
from pragsum.models.layout import STARTER_FOLDER
from pragsum.outline import outline_of
from pragsum.outline.model import PARTS
from pragsum.ranking.lexicon import Words
from pragsum.ranking.model import Reader, load_reader
from pragsum.ranking.units import Unit
from pragsum.topics.amounts import Amounts, read_amounts
from pragsum.topics.sentences import read_sentences
from pragsum.topics.terms import Indexes, Terms, read_terms
from pragsum.topics.ties import Figures

_LONGEST_LIST = 12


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

    @property
    def is_fund(self) -> bool:
        return self.statements is not None and self.statements.industry == "fund"

    @cached_property
    def texts(self) -> list[str]:
        return [unit.text for unit in self.units]

    @cached_property
    def goes_on(self) -> NDArray[np.bool_]:
        """Whether each unit is the next sentence of the paragraph of the unit before."""
        pairs = pairwise(self.units)
        return np.array([False, *(a.block == b.block and b.start - a.end <= 1 for a, b in pairs)])

    @cached_property
    def lead_ins(self) -> dict[int, int]:
        """For the start of each item in a list, the sentence that opens the list with a colon."""
        lead_ins, opening = {}, None
        for index, unit in enumerate(self.units):
            if unit.text.endswith(":"):
                opening = index
            elif unit.kind != "list_item":
                opening = None
            elif opening is not None and not unit.start and index - opening < _LONGEST_LIST:
                lead_ins[index] = opening
        return lead_ins

    @cached_property
    def offsets(self) -> Indexes:
        return np.array([unit.section.offset + unit.depth for unit in self.units])

    @cached_property
    def spans(self) -> Indexes:
        """Each unit's place among the outline's spans."""
        starts = [span.start for span in outline_of(self.document).spans]
        return np.searchsorted(starts, [unit.block for unit in self.units], "right") - 1

    @cached_property
    def parts(self) -> Indexes:
        """Each unit's place among `PARTS`."""
        parts = [PARTS.index(span.part) for span in outline_of(self.document).spans]
        return np.array(parts, np.intp)[self.spans]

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
