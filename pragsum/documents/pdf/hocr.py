"""Tesseract's words as runs, without those that it only guessed at."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median

import numpy as np
from lxml import etree

from pragsum.documents.pdf.geometry import REGULAR, Run, is_amount
from pragsum.documents.pdf.runs import NUMBER_ENDS, NUMBER_STARTS, Words, even_out_sizes, run_starts

# Tesseract's confidence runs from 0 to 100.
_LEAST_CONFIDENCE = 55
_SURE = 80
# Rules and specks are read as these.
_DEBRIS = "|_~¦"


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    left: float
    right: float
    baseline: float
    size: float
    confidence: float


def read_hocr(hocr: bytes, scale: float) -> tuple[list[Run], float]:
    """The runs, in points, and the share of the characters that were read with confidence."""
    words, slope = read_words(hocr)
    if not words:
        return [], 0.0
    left, right, baseline, size = (
        np.array([(word.left, word.right, word.baseline, word.size) for word in words]).T / scale
    )
    even_out_sizes(size)
    # Sets the page straight.
    left, right, baseline = (
        left + slope * baseline,
        right + slope * baseline,
        baseline - slope * left,
    )
    starts_number = np.array([word.text[0] in NUMBER_STARTS for word in words])
    ends_number = np.array([word.text[-1] in NUMBER_ENDS for word in words])
    starts = run_starts(Words(left, right, baseline, size, starts_number, ends_number))
    runs = []
    for start, stop in pairwise([*np.flatnonzero(starts).tolist(), len(words)]):
        if text := _legible_text(words[start:stop]):
            x, y, em = float(left[start]), float(baseline[start]), round(float(size[start]), 1)
            runs.append(Run(text, x, float(right[stop - 1]), y, em, REGULAR, order=start))
    sure = sum(len(word.text) for word in words if word.confidence >= _SURE)
    return runs, sure / sum(len(word.text) for word in words)


def _legible_text(words: list[Word]) -> str:
    text = " ".join(word.text for word in words)
    # A table's rules are read as square brackets.
    if ("[" in text) != ("]" in text):
        text = text.replace("[", "").replace("]", "").strip()
    if len(text) > 3 and is_amount(text):
        # A doubtful number leaves "?" in its cell, so that later cells keep their columns.
        return text if min(word.confidence for word in words) >= _LEAST_CONFIDENCE else "?"
    is_speck = len(text) < 4 and text.isalpha()
    confidence = mean(word.confidence for word in words)
    return text if confidence >= (_SURE if is_speck else _LEAST_CONFIDENCE) else ""


def read_words(hocr: bytes) -> tuple[list[Word], float]:
    """The words, in pixels, and the slope of the lines."""
    words, slopes = [], []
    parser = etree.XMLParser(resolve_entities=False, recover=True)
    for line in etree.fromstring(hocr, parser).iterfind(".//{*}p/{*}span"):
        about = _properties(line)
        # A line that runs up or down the page has no baseline.
        if "baseline" not in about:
            continue
        start, _, end, bottom = about["bbox"]
        slope, offset = about["baseline"]
        size = max(1.0, about["x_size"][0])
        if end - start > 10 * size:
            slopes.append(slope)
        texts = ["".join(map(str, element.itertext())).strip() for element in line]
        for element, read, following in zip(line, texts, [*texts[1:], ""], strict=False):
            # Inside a sentence, a bar may be a letter, which the language's corrections know.
            if text := read if read == "|" and following[:1].islower() else read.strip(_DEBRIS):
                about = _properties(element)
                left, _, right, _ = about["bbox"]
                baseline = bottom + offset + slope * (left - start)
                words.append(Word(text, left, right, baseline, size, about["x_wconf"][0]))
    return words, median(slopes or [0.0])


def _properties(element: etree._Element) -> dict[str, list[float]]:
    fields = (field.split() for field in element.get("title", "").split(";"))
    return {name: list(map(float, values)) for name, *values in fields}
