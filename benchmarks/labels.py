"""Labelling chunks, against difflib, which takes most of a minute for a report.

python -m benchmarks.labels REFERENCES_FOLDER REPORT...
"""

import sys
from difflib import SequenceMatcher
from pathlib import Path
from time import process_time

from pragsum.documents.reading import read_document
from pragsum.errors import UnreadableError
from pragsum.retrieval.chunking import split_text
from pragsum.retrieval.labelling import overlap_ratios

FLOOR = 0.35


def _difflib_ratios(chunks: list[str], references: list[str]) -> list[float]:
    longest = [0] * len(chunks)
    for reference in references:
        # Indexing each reference once is difflib's fastest use.
        matcher = SequenceMatcher(None, "", reference, autojunk=False)
        for row, chunk in enumerate(chunks):
            matcher.set_seq1(chunk)
            longest[row] = max(longest[row], matcher.find_longest_match().size)
    ratios = (length / len(chunk) for length, chunk in zip(longest, chunks, strict=True))
    return [ratio if ratio >= FLOOR else 0.0 for ratio in ratios]


def _flat(text: str) -> str:
    return text.replace("\n", " ").replace("\t", " ")


def main(folder: Path, reports: list[Path]) -> None:
    ours = theirs = 0.0
    total = relevant = different = 0
    for report in reports:
        try:
            text = read_document(report).text
            references = [read_document(path).text for path in folder.glob(f"{report.stem}_*")]
        except UnreadableError:
            continue
        chunks = [text[start:end] for start, end in split_text(text)]
        began = process_time()
        ratios = overlap_ratios(chunks, references, FLOOR)
        ours += process_time() - began
        began = process_time()
        expected = _difflib_ratios(list(map(_flat, chunks)), list(map(_flat, references)))
        theirs += process_time() - began
        total += len(chunks)
        relevant += sum(map(bool, ratios))
        different += sum(a != b for a, b in zip(ratios, expected, strict=True))
    print(f"{total} chunks, {relevant} relevant, {different} with a ratio other than difflib's")
    print(f"{'labeller':10}{'seconds':>10}{'speed':>8}")
    for name, seconds in (("difflib", theirs), ("pragsum", ours)):
        print(f"{name:10}{seconds:10.4f}{theirs / seconds:8.0f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
