"""Reading text files, against merely counting their words.

python -m benchmarks.text_reading FILE...
"""

import sys
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import process_time

from pragsum.documents.reading import parse_document
from pragsum.documents.sentences import split_sentences
from pragsum.errors import UnreadableError


def _seconds(work: Callable[..., object], *arguments: object) -> float:
    start = process_time()
    work(*arguments)
    return process_time() - start


def _count_words(data: bytes) -> Counter[str]:
    return Counter(data.decode(errors="replace").split())


def main(paths: list[Path]) -> None:
    seconds: dict[str, float] = dict.fromkeys(["count words", "read", "split sentences"], 0.0)
    size = 0
    for path in paths:
        data = path.read_bytes()
        try:
            document = parse_document(data, path.suffix)
        except UnreadableError:
            continue
        size += len(data)
        seconds["count words"] += _seconds(_count_words, data)
        seconds["read"] += _seconds(parse_document, data, path.suffix)
        seconds["split sentences"] += _seconds(split_sentences, document.text, document.language)
    print(f"{'step':18}{'ms for 320 KB':>14}{'times the peer':>16}")
    for step, taken in seconds.items():
        print(f"{step:18}{taken / size * 320e6:14.1f}{taken / seconds['count words']:16.1f}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
