"""The check of a summary's sentences against its source, which two metrics share."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pragsum.documents.reading import parse_document, unwrap_paragraphs
from pragsum.metrics.model import Text

if TYPE_CHECKING:
    from pragsum.checking.checker import Checker
    from pragsum.checking.entailment import EntailmentModel


@dataclass(frozen=True)
class SourceCheck:
    source: Text
    # The model, or why there is none.
    model: "EntailmentModel | str"

    def is_supported(self, sentence: str) -> bool:
        quote = _spaced(sentence)
        is_quoted = quote in self._as_given or quote in self._as_read
        return is_quoted or not self._checker.check(sentence).fault

    @cached_property
    def _as_given(self) -> str:
        return _spaced(self.source.text)

    # The check takes a line for a paragraph, and would part a figure from the words before it.
    @cached_property
    def _paragraphs(self) -> str:
        return unwrap_paragraphs(self.source.text)

    @cached_property
    def _as_read(self) -> str:
        return _spaced(self._paragraphs)

    # Not for a summary that only quotes, as it takes about a second for an annual report.
    @cached_property
    def _checker(self) -> "Checker":
        from pragsum.checking.checker import Checker

        document = parse_document(self.source.text.encode(errors="replace"), ".txt")
        return Checker.of(document, self._paragraphs.splitlines(), self.model)


def sentences_to_check(summary: Text) -> list[str]:
    """An extract from a PDF has page furniture, which claims nothing and the source has lost."""
    text = unwrap_paragraphs(summary.text)
    return (summary if text == summary.text else Text(text, summary.language)).sentences


def _spaced(text: str) -> str:
    return f" {' '.join(text.split())} "
