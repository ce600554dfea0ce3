"""Reads pages by OCR, in the report's language and on all cores."""

import re
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import cycle
from time import sleep
from typing import Any
from unicodedata import normalize

import numpy as np
import pypdfium2 as pdfium
from filelock import FileLock, Timeout
from tqdm import tqdm

from pragsum.documents.first_pages import FIRST_PAGES, first_pages_listener
from pragsum.documents.model import Content
from pragsum.documents.pdf.blocks import build_blocks
from pragsum.documents.pdf.deciphering import decipher
from pragsum.documents.pdf.furniture import remove_furniture
from pragsum.documents.pdf.geometry import Page
from pragsum.documents.pdf.hocr import Word, read_hocr, read_words
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.rendering import Image, render
from pragsum.documents.pdf.scans import is_garbled
from pragsum.documents.pdf.tesseract import Tesseract, on_path, with_model
from pragsum.errors import PragsumError, UnreadableError
from pragsum.languages import known_languages, language_data
from pragsum.runtime.programs import cache_folder
from pragsum.runtime.progress import file_being_read
from pragsum.runtime.workers import core_count, heartbeat
from pragsum.text.language_detection import detect_language

_DPI = 300
_MOST_PIXELS = 20_000_000
# A page with a smaller share of sure words may lie on its side or upside down.
_UPRIGHT = 0.35
# Characters that are enough to tell a language by: in a text layer, and in a sample.
_ENOUGH_TEXT = 2000
_ENOUGH_SAMPLE = 600
# From where to where down a page a sample is taken. Clean type needs less than a scan.
_BAND, _NARROW_BAND = (0.125, 0.5), (0.2, 0.37)
_FEWEST_PAGES_FOR_A_KEY = 4
_HEARTBEAT_SECONDS = 5


def recognize(
    pdf: pdfium.PdfDocument, numbers: list[int], pages: list[Page], *, has_layers_off: bool
) -> tuple[list[Page], dict[int, PragsumError]]:
    """Reads the `pages` with these numbers anew. Also gives the error of each that failed."""
    unread = set(numbers)
    known = " ".join([run.text for page in pages if page.number not in unread for run in page.runs])
    garbled = [page.number for page in pages if is_garbled(page) and not page.is_scanned]
    # PDFium is not thread-safe: this thread renders, and the pool's threads wait for Tesseract.
    with ThreadPoolExecutor(core_count()) as pool:
        language = detect_language(known) if len(known) > _ENOUGH_TEXT else None
        band = _NARROW_BAND if garbled else _BAND
        language = language or _sample_language(pdf, numbers, pool, band)
        model = _model_of(language)
        reader = _Reader(pdf, with_model(model), model, pool)
        is_worth_a_key = len(garbled) >= _FEWEST_PAGES_FOR_A_KEY
        deciphered = (
            decipher(pdf, garbled, reader.read_sheets, has_layers_off=has_layers_off)
            if is_worth_a_key
            else []
        )
        rest = sorted(unread - {page.number for page in deciphered})
        later = [number for number in rest if number > FIRST_PAGES]
        listener = first_pages_listener.get() if len(later) >= FIRST_PAGES else None
        scanned, failures = reader.read_pages(rest[: -len(later)] if listener else rest)
        recognized = _corrected(deciphered + scanned, language)
        if listener:
            listener(_first_pages(pages, recognized))
            scanned, later_failures = reader.read_pages(later)
            recognized += _corrected(scanned, language)
            failures |= later_failures
    return recognized, failures


def _first_pages(pages: list[Page], recognized: list[Page]) -> Content:
    """It works on copies, as finding the blocks changes the pages."""
    latest = {page.number: page for page in (*pages, *recognized)}
    first = deepcopy(list(latest.values())[:FIRST_PAGES])
    furniture = remove_furniture(first)
    return Content(build_blocks(first, []), furniture=furniture)


def words_on_page(
    pdf: pdfium.PdfDocument, number: int, language: str | None
) -> tuple[list[Word], float]:
    """One page's words, in pixels, and its pixels a point."""
    (image, scale), model = _image(pdf, number), _model_of(language)
    with _reserved_core():
        return read_words(with_model(model).read(image, _dpi(scale), model))[0], scale


def _model_of(language: str | None) -> str:
    settings = language_data(language, "ocr")
    return str(settings.get("other_models", {}).get(language, settings["model"]))


def _dpi(scale: float) -> int:
    return max(70, round(72 * scale))


@dataclass(frozen=True)
class _Reader:
    pdf: pdfium.PdfDocument
    tesseract: Tesseract
    model: str
    pool: ThreadPoolExecutor

    def read_pages(self, numbers: list[int]) -> tuple[list[Page], dict[int, PragsumError]]:
        pages: list[Page] = []
        failures: dict[int, PragsumError] = {}
        title = f"OCR of {name}" if (name := file_being_read.get()) else "OCR"
        finished = _as_finished(self._start, numbers)
        disable = None if numbers else True
        for number, future in tqdm(
            finished, title, len(numbers), unit="page", leave=False, disable=disable
        ):
            try:
                pages.append(future.result())
            except UnreadableError as error:
                failures[number] = error
        return pages, failures

    def read_sheets(self, sheets: Iterable[Image]) -> Iterator[list[Word]]:
        for future in [self.pool.submit(self._read_sheet, sheet) for sheet in sheets]:
            _await(future)
            yield future.result()

    def _start(self, number: int) -> Future[Page]:
        image, scale = _image(self.pdf, number)
        return self.pool.submit(_read_page, self.tesseract, self.model, number, image, scale)

    def _read_sheet(self, sheet: Image) -> list[Word]:
        with _reserved_core():
            return read_words(self.tesseract.read(sheet, _DPI, self.model, is_one_column=True))[0]


def _as_finished(
    start: Callable[[int], Future[Page]], numbers: list[int]
) -> Iterator[tuple[int, Future[Page]]]:
    """Starts a page only when a core is about to be free, as each waiting image takes memory."""
    running: dict[Future[Page], int] = {}
    for number in numbers:
        running[start(number)] = number
        while len(running) > (0 if number == numbers[-1] else core_count()):
            for future in wait(running, _HEARTBEAT_SECONDS, FIRST_COMPLETED).done:
                yield running.pop(future), future
            heartbeat()


def _corrected(pages: list[Page], language: str | None) -> list[Page]:
    corrections: dict[str, str] = language_data(language, "ocr").get("corrections", {})
    for run in (run for page in pages for run in page.runs):
        text = normalize("NFD", run.text)
        for pattern, replacement in corrections.items():
            text = re.sub(pattern, replacement, text)
        run.text = normalize("NFC", text.replace("| ", "")) or run.text
    return pages


def _await(future: Future[Any]) -> None:
    while wait([future], _HEARTBEAT_SECONDS).not_done:
        heartbeat()


def _sample_language(
    pdf: pdfium.PdfDocument, numbers: list[int], pool: ThreadPoolExecutor, band: tuple[float, float]
) -> str | None:
    settings = [language_data(code, "ocr") for code in known_languages()]
    scripts = sorted({each["script_model"] for each in settings if "script_model" in each})
    # The Tesseract on the PATH may lack a script that this report doesn't need.
    installed = on_path()
    usable = sorted(installed.models().intersection(scripts)) if installed else []
    for models in [usable, scripts] if usable and usable != scripts else [scripts]:
        model = "+".join(models)
        tesseract, text = with_model(model), ""
        for share in (0.25, 0.5, 0.1, 0.75, 0.9)[: len(numbers)]:
            number = numbers[int(share * len(numbers))]
            image, scale = _image(pdf, number)
            strip = image[int(band[0] * len(image)) : int(band[1] * len(image))]
            _await(sample := pool.submit(_read_page, tesseract, model, number, strip, scale))
            text += " ".join(run.text for run in sample.result().runs if len(run.text) > 20)
            if len(text) > _ENOUGH_SAMPLE:
                break
        if language := detect_language(text):
            return language
    return None


def _image(pdf: pdfium.PdfDocument, number: int) -> tuple[Image, float]:
    with open_page(pdf, number) as page:
        return render(page, _DPI / 72, _MOST_PIXELS)


def _read_page(tesseract: Tesseract, model: str, number: int, image: Image, scale: float) -> Page:
    dpi = _dpi(scale)
    with _reserved_core():
        runs, sure = read_hocr(tesseract.read(image, dpi, model), scale)
        if sure < _UPRIGHT and (turns := tesseract.quarter_turns(image, dpi)):
            image = np.rot90(image, -turns)
            runs, sure = read_hocr(tesseract.read(image, dpi, model), scale)
    height, width = image.shape
    return Page(
        number, width / scale, height / scale, runs if sure >= _UPRIGHT else [], is_scanned=True
    )


@contextmanager
def _reserved_core() -> Iterator[None]:
    """Waits for a core's lock, so that all workers together run one Tesseract on each core."""
    with ExitStack() as stack:
        # If the locks can't be stored, OCR goes on without them.
        with suppress(OSError):
            (folder := cache_folder() / "cores").mkdir(parents=True, exist_ok=True)
            for core in cycle(range(core_count())):
                with suppress(Timeout):
                    stack.enter_context(FileLock(folder / f"{core}.lock", timeout=0))
                    break
                sleep(0.05 / core_count())
        yield
