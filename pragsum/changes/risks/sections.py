"""The sections in which a report sets out its risks."""

from collections.abc import Iterator

from pragsum.changes.words import risk_words
from pragsum.documents.model import Document
from pragsum.documents.search import searchable
from pragsum.outline import Part, outline_of
from pragsum.text.folding import fold
from pragsum.text.sentences import is_finished

# The auditor's risks and those of financial instruments are not the company's principal ones.
_OUTSIDE: tuple[Part, ...] = ("audit_report", "notes", "appended", "contents", "remuneration")
_AFTER_THE_RISKS = ("board", "governance", "remuneration", "auditor", "directors_report")
# In characters. A section ends where this much text names no risk.
_LONGEST_SILENCE = 1500
_CHAPTER = 8000
_LONGEST_TITLE = 70


def factor_sections(document: Document) -> list[range]:
    """The blocks of a chapter in which a sentence heads each risk, as in a Form 10-K."""
    starts, is_on_factors = searchable(document).starts, risk_words(document.language)["factors"]
    spans = outline_of(document).spans_of("risks")
    factors = [span for span in spans if is_on_factors.search(fold(span.title or ""))]
    own, whole = (sum(starts[one.end] - starts[one.start] for one in of) for of in (factors, spans))
    is_the_list = own > _CHAPTER or 2 * own > whole
    return [range(span.start, span.end) for span in factors] if is_the_list else []


def risk_sections(document: Document) -> Iterator[range]:
    """The blocks under any title on risks."""
    end = 0
    for start, outlined_end in sorted(_titles(document).items()):
        if start >= end and (
            section := range(start, _end_of_section(document, start, outlined_end))
        ):
            end = section.stop
            yield section


def _titles(document: Document) -> dict[int, int]:
    """The blocks that open a section on risks, each with the end that the outline gives it."""
    outline, report = outline_of(document), searchable(document)
    words = risk_words(document.language)

    def is_wanted(index: int) -> bool:
        return not words["other_titles"].search(fold(document.blocks[index].text[:_LONGEST_TITLE]))

    spans = [span for span in outline.spans_of("risks") if span.title and is_wanted(span.start)]
    titles = {span.start: span.end for span in spans}
    if any(
        report.starts[span.end] - report.starts[span.start] > _CHAPTER and span.level
        for span in spans
    ):
        return titles
    # A small company's risks may stand anywhere, such as inside its directors' report.
    for index in set(map(report.block_at, report.find(words.data["needles"]))):
        block = document.blocks[index]
        is_title = len(block.text) <= _LONGEST_TITLE and not is_finished(block.text)
        if (is_title or words["titles"].match(fold(block.text[:_LONGEST_TITLE]))) and is_wanted(
            index
        ):
            titles.setdefault(index, index)
    return titles


def _end_of_section(document: Document, start: int, outlined_end: int) -> int:
    outline, report = outline_of(document), searchable(document)
    words = risk_words(document.language)
    is_formal = outline.span_at(start).level > 0 and outlined_end > start + 1
    end, silence = start, 0
    for index in range(start, outlined_end if is_formal else len(document.blocks)):
        text, label = document.blocks[index].text, outline.labels.get(index)
        # Titles of other kinds may be a running header, or the name of a risk.
        opens_another = label and label.is_bare_title and label.kind in _AFTER_THE_RISKS
        if outline.part_at(index) in _OUTSIDE or (opens_another and index >= outlined_end):
            break
        is_on_risks = report.holds(words.data["needles"], *report.starts[index : index + 2])
        silence = 0 if is_on_risks or words["threat"].search(fold(text)) else silence + len(text)
        if silence > _LONGEST_SILENCE * (3 if index < outlined_end else 1):
            break
        end = end if silence else index + 1
    return end
