"""How many of a brief's citations highlight the right text: python -m benchmarks.highlights FOLDER

What lies under a highlight is read by another program, Poppler's pdftotext. On a page that needs
OCR it can't be, and the words are Tesseract's own.
"""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
from lxml import html
from rapidfuzz.fuzz import partial_ratio

from pragsum.briefs import make_brief
from pragsum.citations.highlights import PrintedText, highlight
from pragsum.citations.locating import locate, quotations_by_page
from pragsum.citations.model import Citation, cite_figure
from pragsum.citations.pdf_pages import recognized_text, text_layer
from pragsum.documents.listing import list_folder
from pragsum.documents.model import Document
from pragsum.documents.pdf.opening import open_pdf
from pragsum.documents.reading import read_document
from pragsum.figures import read_statements
from pragsum.profile import Profile
from pragsum.rendering.terminal import table
from pragsum.text.folding import fold_forms

# Of the quotation's pairs of letters, and of those under the highlight.
_LEAST_SHARED = 0.9
_LEAST_LABEL_LIKENESS = 80


def _citations(document: Document) -> Iterator[tuple[str, list[Citation]]]:
    brief, statements = make_brief(document, Profile()), read_statements(document)
    yield from (("sentence", [Citation(one.text, one.page)]) for one in brief.passages)
    yield from (("figure", cite_figure(statements, n)) for n, one in brief.figures.items() if one)
    quoted = [one for one in brief.warnings if one.text and one.kind != "pages_unread"]
    for one in (*quoted, *filter(None, brief.details.values())):
        yield "warning or detail", [Citation(one.text or "", one.page)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, fold_forms(text)))


def _is_right(citation: Citation, shown: str, is_figure: bool) -> bool:
    wanted, found = _letters(citation.text), _letters(shown)
    if is_figure:
        amounts = (f"{abs(one):f}".replace(".", "").strip("0") for one in citation.amounts[:1])
        has_label = not wanted or partial_ratio(wanted, found) >= _LEAST_LABEL_LIKENESS
        return has_label and bool(found) and all(digits in found for digits in amounts)
    ours, theirs = (Counter(pairwise(text)) for text in (wanted, found))
    return (ours & theirs).total() >= _LEAST_SHARED * max(1, ours.total(), theirs.total())


def _poppler_words(path: Path, page: int) -> list[tuple[str, float, float]]:
    """Each with its middle."""
    command = ["pdftotext", "-bbox", "-cropbox", "-f", str(page), "-l", str(page), path, "-"]
    tree = html.fromstring(
        subprocess.run(command, capture_output=True, check=True, text=True).stdout
    )

    def middle(word: html.HtmlElement, axis: str) -> float:
        return (float(word.get(f"{axis}min")) + float(word.get(f"{axis}max"))) / 2

    return [(word.text or "", middle(word, "x"), middle(word, "y")) for word in tree.iter("word")]


def _characters(printed: PrintedText) -> list[tuple[str, float, float]]:
    middles = (printed.boxes[:, :2] + printed.boxes[:, 2:]) / 2
    return [(letter, x, y) for letter, (x, y) in zip(printed.text, middles, strict=True)]


def judge(path: Path, document: Document) -> Iterator[tuple[str, bool, list[Citation], str]]:
    """For each citation: its kind, whether it is right, and the text that is highlighted."""

    @cache
    def read(page: int) -> tuple[PrintedText, list[tuple[str, float, float]]]:
        with open_pdf(path.read_bytes()) as pdf:
            if page not in document.ocr_pages:
                return text_layer(pdf, page), _poppler_words(path, page)
            printed = recognized_text(pdf, page, document.language)
            return printed, _characters(printed)

    def under(page: int, quotations: list[str]) -> str:
        printed, words = read(page)
        boxes = np.reshape(highlight(printed, quotations), (-1, 4)) * np.tile(printed.size, 2)
        covered = (
            word
            for left, top, right, bottom in boxes
            for word in words
            if left <= word[1] <= right and top <= word[2] <= bottom
        )
        return " ".join(text for text, _, _ in dict.fromkeys(covered))

    for kind, cited in _citations(document):
        spans = locate(document, cited)
        if path.suffix == ".pdf":
            pages = quotations_by_page(document, spans)
            shown = " ".join(under(*page) for page in pages.items())
            kind += ", by OCR" * any(page in document.ocr_pages for page in pages)
        else:
            shown = " ".join(document.text[start:end] for start, end in spans)
            kind += ", in text"
        is_figure = kind.startswith("figure")
        yield kind, all(_is_right(one, shown, is_figure) for one in cited), cited, shown


def main(folder: str) -> None:
    cited: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for name in list_folder(Path(folder)).readable:
        path = Path(folder, name)
        for kind, is_right, citations, shown in judge(path, read_document(path)):
            cited.update((kind, "all"))
            right.update((kind, "all") * is_right)
            if not is_right:
                print(f"{name}: {citations} shows {shown!r}", file=sys.stderr)
    rows = [(kind, cited[kind], round(right[kind] / cited[kind], 3)) for kind in sorted(cited)]
    print(table(("kind", "citations", "right"), rows))


if __name__ == "__main__":
    main(*sys.argv[1:])
