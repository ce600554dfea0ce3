"""A page's text layer as runs."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
import pypdfium2 as pdfium

from pragsum.documents.pdf.bindings import Indices
from pragsum.documents.pdf.characters import NOTHING, Characters, font_weight
from pragsum.documents.pdf.footnote_marks import mend_footnote_marks
from pragsum.documents.pdf.geometry import Page, Run
from pragsum.documents.pdf.gibberish import find_gibberish
from pragsum.documents.pdf.minus_signs import restore_minus_signs
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.page_objects import read_objects
from pragsum.documents.pdf.runs import even_out_sizes, run_starts
from pragsum.documents.pdf.spacing import find_missed_spaces
from pragsum.documents.pdf.strikeouts import remove_struck_text
from pragsum.documents.pdf.visibility import remove_hidden_text
from pragsum.documents.pdf.words import SMALLEST_TYPE, PageWords, as_text, find_words
from pragsum.runtime.workers import map_on_idle_cores

_SYMBOL_FONT = re.compile(rb"(?i)dings|dingbat")
_LONGEST_STAMP = 250
_PAGES_WORTH_A_PROCESS = 8


def read_text_layers(pdf: pdfium.PdfDocument, *, has_layers_off: bool = False) -> list[Page]:
    numbers = range(1, len(pdf) + 1)
    read = partial(read_page, pdf, has_layers_off=has_layers_off)
    return map_on_idle_cores(read, numbers, fewest=_PAGES_WORTH_A_PROCESS)


def read_page(
    pdf: pdfium.PdfDocument,
    number: int,
    decipher: Callable[[Characters], None] | None = None,
    *,
    has_layers_off: bool,
) -> Page:
    with open_page(pdf, number) as page:
        # Closing the page closes its text too.
        characters = Characters(page.get_textpage())
        objects = read_objects(page, characters.sample_objects)
        visibility = remove_hidden_text(page, objects, has_layers_off=has_layers_off)
        if visibility.has_removed:
            # Of a text drawn twice, PDFium reads only the first, which may be the hidden one.
            characters = Characters(page.get_textpage())
        if decipher:
            decipher(characters)
        restore_minus_signs(characters)
        characters.remove_omitted()
        visibility.blank_hidden_words(characters)
        remove_struck_text(page, objects, characters)
        return _read_characters(page, characters, number, visibility.is_scanned)


def _read_characters(
    page: pdfium.PdfPage, characters: Characters, number: int, is_scanned: bool
) -> Page:
    found = find_words(characters, page.get_bbox())
    if found and not is_scanned and len(missed := find_missed_spaces(characters, found)):
        characters.insert(missed, ord(" "))
        found = find_words(characters, page.get_bbox())
    if found is None:
        return Page(number, page.get_width(), page.get_height(), [])
    codes = characters.codes.copy()
    read = _read(characters, found, number, is_scanned)
    if sum(map(len, read.crosswise)) > _LONGEST_STAMP:
        # The first reading mended the codes for its own direction.
        characters.codes = codes
        _add_turned_text(read, characters, found)
    return read


def _add_turned_text(page: Page, characters: Characters, found: PageWords) -> None:
    """Puts a table or a page that lies on its side below the page's upright text."""
    lengths = np.bincount(found.turns, found.last - found.first + 1, 8)[2::2]
    quarter_turns = (found.frame.quarter_turns + 1 + int(lengths.argmax())) % 4
    turned = find_words(characters, found.frame.box, quarter_turns)
    if turned is None or lengths.max() < _LONGEST_STAMP:
        return
    runs = _read(characters, turned, page.number, page.is_scanned).runs
    for run in runs:
        run.baseline += page.height
        run.order += len(found.first)
    page.runs += runs
    page.crosswise.clear()


def _read(characters: Characters, found: PageWords, number: int, is_scanned: bool) -> Page:
    first, last, turns, words = found.first, found.last, found.turns, found.words
    if is_scanned:
        even_out_sizes(words.size)
    starts = run_starts(words)
    starts[1:] = (turns[1:] != turns[:-1]) | (starts[1:] & (turns[1:] == 0))
    heads = np.flatnonzero(starts)
    tails = np.append(heads[1:], len(first)) - 1
    # A run takes its size and baseline from its longest word, and not from a mark or an initial.
    keys = np.maximum.reduceat((last - first) * len(first) + np.arange(len(first)), heads)
    typical = keys % len(first)

    unwanted, share = find_gibberish(characters, first, last, heads)
    _mend_bullets(characters, first[heads[first[heads] == last[heads]]])
    if not is_scanned:
        mend_footnote_marks(characters, found, typical[np.cumsum(starts) - 1])
    weights = _weights(characters, first[typical], first[tails])
    runs = map(
        Run,
        _texts(characters, first[heads], last[tails]),
        words.left[heads].tolist(),
        words.right[tails].tolist(),
        words.baseline[typical].tolist(),
        words.size[typical].round(1).tolist(),
        weights.tolist(),
        range(len(heads)),
    )
    page = Page(number, *found.frame.size, [], gibberish=share, is_scanned=is_scanned)
    for run, turn, is_unwanted in zip(runs, turns[heads].tolist(), unwanted, strict=True):
        is_on_page = run.right > 0 and run.left < page.width and 0 < run.baseline < page.height + 2
        if is_unwanted or not run.text or not is_on_page or run.size < SMALLEST_TYPE:
            continue
        if turn:
            page.crosswise.append(run.text)
        else:
            page.runs.append(run)
    return page


def _weights(characters: Characters, typical: Indices, last: Indices) -> Indices:
    """The lighter of each run's two words. Most of a table's runs have only one."""
    has_two = typical != last
    fonts = characters.font_names(np.concatenate((typical, last[has_two])))
    found = np.fromiter(map(font_weight, fonts), np.intp, len(fonts))
    weights = found[: len(typical)]
    weights[has_two] = np.minimum(weights[has_two], found[len(typical) :])
    return weights


def _texts(characters: Characters, first: Indices, last: Indices) -> list[str]:
    text = as_text(characters.codes)
    spans = zip(first.tolist(), (last + 1).tolist(), strict=True)
    texts = [text[start:stop] for start, stop in spans]
    if chr(NOTHING) in text:
        texts = [each.replace(chr(NOTHING), "") for each in texts]
    if ((characters.codes & 0xF800) == 0xD800).any():
        texts = [
            each.encode("utf-16", "surrogatepass").decode("utf-16", "ignore") for each in texts
        ]
    # Most runs are clean already, and testing that is quicker than splitting them all.
    return [
        each if each.isprintable() and "  " not in each else " ".join(each.split())
        for each in map(str.strip, texts)
    ]


def _mend_bullets(characters: Characters, places: Indices) -> None:
    """In a font of symbols, a bullet is stored as some letter."""
    places = places[characters.codes[places] < 0x100]
    for place, font in zip(places.tolist(), characters.font_names(places), strict=True):
        if _SYMBOL_FONT.search(font):
            characters.codes[place] = ord("•")
