"""What pragsum is timed against: the paper's kind of embedder, sumy, and bare imports."""

import random
import re
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from pragsum.retrieval.chunking import split_text

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def minilm_seconds(reports: Sequence[Path], sample: int = 1000) -> float:
    """The time to embed all the reports' chunks, on all cores, from that for a random sample."""
    from sentence_transformers import SentenceTransformer

    chooser = random.Random(0)
    chunks = []
    for path in (chosen := chooser.sample(reports, min(len(reports), 50))):
        text = path.read_text("utf-8")
        chunks += [text[start:end] for start, end in split_text(text)]
    timed = chooser.sample(chunks, min(len(chunks), sample))
    model = SentenceTransformer(MINILM, device="cpu")
    model.encode(timed[:32])
    started = time.perf_counter()
    model.encode(timed)
    seconds = (time.perf_counter() - started) * len(chunks) / len(timed)
    return seconds * _size(reports) / _size(chosen)


def luhn_seconds(reports: Sequence[Path], sample: int = 10) -> float:
    """The time that sumy's Luhn needs for all the reports, from that for a random sample."""
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.utils import get_stop_words

    summarizer = LuhnSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    chosen = random.Random(0).sample(reports, min(len(reports), sample))
    started = time.perf_counter()
    for path in chosen:
        summarizer(PlaintextParser(path.read_text("utf-8"), _Tokenizer()).document, 40)
    return (time.perf_counter() - started) * _size(reports) / _size(chosen)


def import_seconds(module: str) -> float:
    """The best of three new processes."""
    return min(_seconds([sys.executable, "-c", f"import {module}"]) for _ in range(3))


class _Tokenizer:
    """sumy's own downloads NLTK's data. This one is faster, which is in sumy's favor."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return re.split(r"(?<=[.!?])\s+", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def _seconds(command: list[str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - started


def _size(paths: Sequence[Path]) -> int:
    return sum(path.stat().st_size for path in paths)
