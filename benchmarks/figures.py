"""How often each figure and warning is found, and what that adds to the time of a summary.

python -m benchmarks.figures PATH...
"""

import sys
from collections import Counter
from pathlib import Path
from time import process_time

from pragsum.documents.reading import read_document
from pragsum.errors import UnreadableError
from pragsum.figures import key_figures, red_flags
from pragsum.profile import Profile
from pragsum.summarizers import DEFAULT_METHOD, DEFAULT_WORDS, find_method


def main(paths: list[Path]) -> None:
    summarize, profile = find_method(DEFAULT_METHOD), Profile()
    found: Counter[str] = Counter()
    summary_seconds = figure_seconds = 0.0
    # The first report is done twice: once, untimed, to load the models and the patterns.
    for place, path in enumerate(paths[:1] + paths):
        start = process_time()
        try:
            document = read_document(path)
        except UnreadableError:
            continue
        summarize(document, profile, DEFAULT_WORDS)
        summarized = process_time()
        figures, flags = key_figures(document), red_flags(document)
        if place:
            figure_seconds += process_time() - summarized
            summary_seconds += summarized - start
            found.update(["reports", *filter(figures.get, figures), *(flag.kind for flag in flags)])
    for name, count in found.most_common():
        print(f"{name:30}{count:8}")
    print(f"{'ms to read and summarize':30}{summary_seconds / found['reports'] * 1e3:8.1f}")
    print(f"{'ms for figures and warnings':30}{figure_seconds / found['reports'] * 1e3:8.1f}")
    print(f"{'time added':30}{figure_seconds / summary_seconds:8.0%}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
