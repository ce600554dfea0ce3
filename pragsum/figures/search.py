"""A searchable report, with its language's words for figures."""

import re

from pragsum.documents.model import Document
from pragsum.documents.search import SearchableDocument
from pragsum.figures.vocabulary import vocabulary

_RUNS_IN = re.compile(r"[.,]?\d")


class Report(SearchableDocument):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.words = vocabulary(document.language)

    def find_number(self, digits: str) -> list[int]:
        """Where a number stands by itself. One of a digit or two is too common to tell anything."""
        if sum(map(str.isdigit, digits)) < 3:
            return []
        return [
            offset
            for offset in self.find([digits])
            if not _RUNS_IN.match(self.around(offset, 2, 0)[::-1])
            and not _RUNS_IN.match(self.text, offset + len(digits))
        ]
