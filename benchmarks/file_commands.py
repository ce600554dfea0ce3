"""The timings of `brief`, `statements` and `compare` on PDFs, each against its target."""

import tarfile
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks import peers
from benchmarks.commands import measure, measure_python, seconds_of
from benchmarks.reading import repeat_pdf
from benchmarks.timings import Timing
from pragsum.documents.pdf.ocr import words_on_page
from pragsum.documents.pdf.opening import open_pdf
from pragsum.documents.pdf.scans import is_garbled
from pragsum.documents.pdf.text_layer import read_page, read_text_layers
from pragsum.runtime.workers import core_count

_CLI, _PYTHON = "command line", "Python"
# A scan has at most a stamp in real text.
_FEWEST_CHARACTERS_A_PAGE = 200
_SAMPLED_PAGES = 5
_TWO_YEARS = ("10k/AMAZON_2021_10K.pdf", "10k/AMAZON_2022_10K.pdf")


def briefs(folder: Path) -> Iterator[Timing]:
    bare: dict[Path, float] = {}
    pages: Counter[Path] = Counter()
    for path in sorted(folder.glob("*.pdf")):
        started = time.perf_counter()
        texts = peers.extract_text(path.read_bytes())
        seconds = time.perf_counter() - started
        if mean(map(len, texts)) >= _FEWEST_CHARACTERS_A_PAGE:
            bare[path], pages[path] = seconds, len(texts)
    every = measure("brief", "--json", *bare)
    yield Timing(f"brief {len(bare)} PDFs", _CLI, every, "pypdfium2", sum(bare.values()), 3)

    garbled = list(filter(_has_gibberish, bare))
    by_time = sorted(bare.keys() - garbled, key=bare.__getitem__)
    torch = peers.import_seconds("torch")
    for name, quarter in (("lower quartile", 1), ("median", 2), ("upper quartile", 3)):
        path = by_time[quarter * len(by_time) // 4]
        cold = measure("brief", path, best_of=4)
        feature = f"brief the {name}, of {pages[path]} pages, cold"
        yield Timing(feature, _CLI, cold, "import torch", torch, 0.7)
    [(longest, count)] = pages.most_common(1)
    feature = f"brief {count} pages, which must stay under 500 MB"
    yield Timing(feature, _CLI, measure("brief", longest), "pypdfium2", bare[longest])

    for path in garbled:
        decoded, peer = measure("summarize", path), _whole_ocr_seconds(path)
        yield Timing("summarize a gibberish layer", _CLI, decoded, "OCR of its pages", peer, 1 / 10)


def growth(filings: Path, work: Path) -> Iterator[Timing]:
    """The long files have the same pages ten times. Their one run also pays for starting."""
    short = [work / name for name in _TWO_YEARS]
    if not all(map(Path.exists, short)):
        with tarfile.open(filings / "years.tar.xz") as archive:
            archive.extractall(work, map(archive.getmember, _TWO_YEARS), filter="data")
    long = [work / f"long_{path.name}" for path in short]
    for path, longer in zip(short, long, strict=True):
        longer.write_bytes(repeat_pdf(path.read_bytes(), 10))
    for name, count in (("brief", 1), ("statements", 1), ("compare", 2)):
        one = measure_python(f"pragsum.{name}(*given)", *short[:count], best_of=3)
        ten = measure_python(f"pragsum.{name}(*given)", *long[:count])
        yield Timing(f"{name}, ten times the pages", _PYTHON, ten, "once, warm", one.seconds, 11)


def _has_gibberish(path: Path) -> bool:
    with open_pdf(path.read_bytes()) as pdf:
        numbers = range(1, len(pdf) + 1, max(1, len(pdf) // _SAMPLED_PAGES))
        garbled = [is_garbled(read_page(pdf, number, has_layers_off=False)) for number in numbers]
    return sum(garbled) > 1


def _whole_ocr_seconds(path: Path) -> float:
    """For all its garbled pages on all cores, from the time for a few."""
    with open_pdf(path.read_bytes()) as pdf:
        garbled = [page.number for page in read_text_layers(pdf) if is_garbled(page)]
        sample = garbled[:: max(1, len(garbled) // _SAMPLED_PAGES)]
        reads = [partial(words_on_page, pdf, number, None) for number in sample]
        a_page = mean(seconds_of(read, time.perf_counter) for read in reads)
    return a_page * len(garbled) / core_count()
