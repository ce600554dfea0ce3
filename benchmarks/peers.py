"""What pragsum is timed against: the paper's kind of embedder, sumy, and bare imports."""

import random
import re
import subprocess
import sys
import time
import timeit
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pragsum.documents.pdf.opening import open_pdf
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


def luhn_seconds(reports: Sequence[Path], sample: int = 40, *, quick: bool = False) -> float:
    """The time that sumy's Luhn needs for all the reports, from that for a random sample."""
    from sumy.nlp.stemmers import Stemmer
    from sumy.parsers.plaintext import PlaintextParser
    from sumy.summarizers.luhn import LuhnSummarizer
    from sumy.utils import get_stop_words

    summarizer = LuhnSummarizer(Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    tokenizer = _QuickTokenizer() if quick else _NltkTokenizer()
    chosen = random.Random(0).sample(reports, min(len(reports), sample))
    started = time.perf_counter()
    for path in chosen:
        summarizer(PlaintextParser(path.read_text("utf-8"), tokenizer).document, 40)
    return (time.perf_counter() - started) * _size(reports) / _size(chosen)


@cache
def import_seconds(module: str) -> float:
    """The best of three new processes."""
    command = [sys.executable, "-c", f"import {module}"]
    return min(timeit.repeat(lambda: subprocess.run(command, check=True), number=1, repeat=3))


def rouge_score_seconds(summaries: Sequence[Path], references: Path, sample: int = 8) -> float:
    """For ROUGE-1, -2 and -L of all the summaries, from the time for the first few."""
    from rouge_score.rouge_scorer import RougeScorer

    scorer, started = RougeScorer(["rouge1", "rouge2", "rougeL"]), time.perf_counter()
    for path in summaries[:sample]:
        texts = [each.read_text("utf-8") for each in references.glob(f"{path.stem}_*")]
        scorer.score_multi(texts, path.read_text("utf-8"))
    return (time.perf_counter() - started) * len(summaries) / len(summaries[:sample])


def extract_text(data: bytes) -> list[str]:
    with open_pdf(data) as document:
        return [page.get_textpage().get_text_range() for page in document]


def pdfium_seconds(path: Path) -> float:
    return min(timeit.repeat(lambda: extract_text(path.read_bytes()), number=1, repeat=3))


class _NltkTokenizer:
    """What sumy's own does, but with Punkt untrained, as its data is a download."""

    language = "english"

    def __init__(self) -> None:
        from nltk.tokenize import NLTKWordTokenizer, PunktSentenceTokenizer

        self.to_sentences, self._to_tokens = (
            PunktSentenceTokenizer().tokenize,
            NLTKWordTokenizer().tokenize,
        )

    def to_words(self, sentence: str) -> list[str]:
        return [token for token in self._to_tokens(sentence) if token[0].isalpha()]


class _QuickTokenizer:
    """Far quicker than sumy's own."""

    language = "english"

    def to_sentences(self, paragraph: str) -> list[str]:
        return re.split(r"(?<=[.!?])\s+", paragraph)

    def to_words(self, sentence: str) -> list[str]:
        return re.findall(r"[^\W\d_]+", sentence)


def _size(paths: Sequence[Path]) -> int:
    return sum(path.stat().st_size for path in paths)
