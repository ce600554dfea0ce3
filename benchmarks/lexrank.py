"""`lexrank` against sumy's on annual reports: speed, agreement, and memory at 500,000 words.

python -m benchmarks.lexrank REPORTS_FOLDER [--reports N]
"""

import argparse
import random
import re
import resource
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

from pragsum.documents.model import Block, Document
from pragsum.documents.reading import read_document
from pragsum.profile import Profile
from pragsum.summarizers import METHODS
from pragsum.summarizers.lexrank import lexrank
from pragsum.summarizers.quoting import prose_sentences
from pragsum.summarizers.terms import content_words

_NAMES = {"en": "english", "de": "german", "fr": "french", "it": "italian", "es": "spanish"}
_COMPARED_SENTENCES = 40
_LONGEST = 500_000


class _Tokenizer:
    """sumy's own downloads NLTK's data."""

    def __init__(self, to_words: Callable[[str], list[str]]) -> None:
        self.to_words = to_words


class _Scoring(LexRankSummarizer):
    """Gives every sentence's score in place of the best sentences."""

    @staticmethod
    def _get_best_sentences(sentences, count, ratings):
        return np.array([ratings[sentence] for sentence in sentences])


def sumy_scores(
    texts: Sequence[str], language: str | None, to_words: Callable[[str], list[str]] | None = None
) -> np.ndarray:
    """With sumy's stemmer and stop words, unless `to_words` gives the tokens."""
    scoring = _Scoring()
    if to_words is None:
        name = _NAMES.get(language or "en", "english")
        scoring = _Scoring(Stemmer(name))
        scoring.stop_words = get_stop_words(name)
    tokenizer = _Tokenizer(to_words or re.compile(r"[^\W\d_]+").findall)
    paragraph = Paragraph([Sentence(text, tokenizer) for text in texts])
    return scoring(ObjectDocumentModel([paragraph]), len(texts))


def compare(path: Path) -> tuple[float, float]:
    document = read_document(path)
    started = time.process_time()
    METHODS["lexrank"](document, Profile())
    our_seconds = time.process_time() - started
    texts = [sentence.text for sentence in prose_sentences(document)]
    started = time.process_time()
    theirs = sumy_scores(texts, None, lambda text: content_words(text, document.language))
    their_seconds = time.process_time() - started
    ours = lexrank([content_words(text, document.language) for text in texts])
    picked, best = np.argsort(-ours)[:_COMPARED_SENTENCES], np.sort(theirs)[-_COMPARED_SENTENCES:]
    print(
        f"| {path.stem} | {len(document.text.split()):,} | {our_seconds:.3f} | {their_seconds:.1f} "
        f"| {their_seconds / our_seconds:.0f} | {np.allclose(np.sort(theirs[picked]), best)} |",
        flush=True,
    )
    return our_seconds, their_seconds


def joined_report(paths: Sequence[Path]) -> Document:
    """Reports in a row, until they have the words of the longest that must fit in memory."""
    blocks: tuple[Block, ...] = ()
    for path in paths:
        blocks += read_document(path).blocks
        if sum(len(block.text.split()) for block in blocks) >= _LONGEST:
            break
    return Document(blocks, "en")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--reports", type=int, default=5)
    arguments = parser.parse_args()
    paths = sorted(arguments.folder.glob("*.txt"))
    longest = joined_report(sorted(paths, key=lambda path: -path.stat().st_size))
    started = time.process_time()
    METHODS["lexrank"](longest, Profile())
    seconds = time.process_time() - started
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"Joined reports of {len(longest.text.split()):,} words: {seconds:.1f} s, {peak:.0f} MB\n"
    )
    print(
        "| report | words | ours, s | sumy, s | times as fast | same sentences |\n"
        + "|---" * 6
        + "|"
    )
    ours, theirs = zip(
        *map(compare, random.Random(0).sample(paths, arguments.reports)), strict=True
    )
    print(f"\nIn all, {sum(theirs) / sum(ours):.0f} times as fast.")


if __name__ == "__main__":
    main()
