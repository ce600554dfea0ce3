"""Reads pages by OCR, in the report's language and on all cores."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from time import sleep
from unicodedata import normalize

import numpy as np
import pypdfium2 as pdfium
from filelock import FileLock, Timeout
from tqdm import tqdm

from pragsum.documents.pdf.geometry import Page
from pragsum.documents.pdf.hocr import read_hocr
from pragsum.documents.pdf.opening import open_page
from pragsum.documents.pdf.scans import Image, render
from pragsum.documents.pdf.tesseract import Tesseract, on_path, with_model
from pragsum.errors import PragsumError, UnreadableError
from pragsum.languages import known_languages, language_data
from pragsum.runtime.programs import cache_folder
from pragsum.runtime.workers import core_count, heartbeat
from pragsum.text.language_detection import detect_language

_PIXELS_A_POINT = 300 / 72
_MOST_PIXELS = 20_000_000
# A page with a smaller share of sure words may lie on its side or its head.
_UPRIGHT = 0.35
# Characters that are enough to tell a language by: in a text layer, and in a sample.
_ENOUGH_TEXT = 2000
_ENOUGH_SAMPLE = 600
_HEARTBEAT_SECONDS = 5


def recognize(
    pdf: pdfium.PdfDocument, numbers: list[int], known_text: str
) -> tuple[list[Page], dict[int, PragsumError]]:
    """The pages with these numbers, and the error of each on which Tesseract failed.

    `known_text` is what the text layer has on the other pages.
    """
    pages: list[Page] = []
    failures: dict[int, PragsumError] = {}
    # PDFium is not thread-safe: this thread renders, and the pool's threads wait for Tesseract.
    with ThreadPoolExecutor(core_count()) as pool:
        language = detect_language(known_text) if len(known_text) > _ENOUGH_TEXT else None
        language = language or _sample_language(pdf, numbers, pool)
        settings = language_data(language, "ocr")
        model = settings.get("other_models", {}).get(language, settings["model"])
        tesseract = with_model(model)

        def start(number: int) -> Future[Page]:
            return pool.submit(_read_page, tesseract, model, number, *_image(pdf, number))

        finished = _as_finished(start, numbers)
        for number, future in tqdm(
            finished, "OCR", len(numbers), unit="page", leave=False, disable=None
        ):
            try:
                pages.append(future.result())
            except UnreadableError as error:
                failures[number] = error
    _correct(pages, settings.get("corrections", {}))
    return pages, failures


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


def _correct(pages: list[Page], corrections: dict[str, str]) -> None:
    for run in (run for page in pages for run in page.runs):
        text = normalize("NFD", run.text)
        for pattern, replacement in corrections.items():
            text = re.sub(pattern, replacement, text)
        run.text = normalize("NFC", text.replace("| ", "")) or run.text


def _await(future: Future[Page]) -> None:
    while wait([future], _HEARTBEAT_SECONDS).not_done:
        heartbeat()


def _sample_language(
    pdf: pdfium.PdfDocument, numbers: list[int], pool: ThreadPoolExecutor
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
            band = image[len(image) // 8 : len(image) // 2]
            _await(sample := pool.submit(_read_page, tesseract, model, number, band, scale))
            text += " ".join(run.text for run in sample.result().runs if len(run.text) > 20)
            if len(text) > _ENOUGH_SAMPLE:
                break
        if language := detect_language(text):
            return language
    return None


def _image(pdf: pdfium.PdfDocument, number: int) -> tuple[Image, float]:
    with open_page(pdf, number) as page:
        return render(page, _PIXELS_A_POINT, _MOST_PIXELS)


def _read_page(tesseract: Tesseract, model: str, number: int, image: Image, scale: float) -> Page:
    dpi = max(70, round(72 * scale))
    with _free_core():
        runs, sure = read_hocr(tesseract.read(image, dpi, model), scale)
        if sure < _UPRIGHT and (turns := tesseract.quarter_turns(image, dpi)):
            image = np.rot90(image, -turns)
            runs, sure = read_hocr(tesseract.read(image, dpi, model), scale)
    height, width = image.shape
    return Page(
        number, width / scale, height / scale, runs if sure >= _UPRIGHT else [], is_scanned=True
    )


@contextmanager
def _free_core() -> Iterator[None]:
    """A folder of scans has a worker a core. Together they, too, run one Tesseract a core."""
    with ExitStack() as stack:
        # Without a cache to hold the locks, the work is only more crowded.
        with suppress(OSError):
            (folder := cache_folder() / "cores").mkdir(parents=True, exist_ok=True)
            for core in cycle(range(core_count())):
                with suppress(Timeout):
                    stack.enter_context(FileLock(folder / f"{core}.lock", timeout=0))
                    break
                sleep(0.05 / core_count())
        yield
