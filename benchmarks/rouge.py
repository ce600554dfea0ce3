"""Scoring a report's first 1,000 words, against rouge-score, on the text's ASCII characters.

python -m benchmarks.rouge REFERENCES_FOLDER REPORT...
"""

import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any

from rouge_score.rouge_scorer import RougeScorer

from pragsum.metrics import References, score_summary
from pragsum.metrics.rouge import Rouge

NAMES = ["rouge1", "rouge2", "rougeL"]


def _ascii(path: Path) -> str:
    return path.read_bytes().decode("ascii", errors="ignore")


def main(folder: Path, reports: list[Path]) -> None:
    seconds: dict[str, float] = {}

    def timed(name: str, work: Callable[..., Any], *arguments: object) -> Any:
        began = process_time()
        result = work(*arguments)
        seconds[name] = seconds.get(name, 0.0) + process_time() - began
        return result

    peer, difference = RougeScorer(NAMES), 0.0
    for report in reports:
        summary = " ".join(_ascii(report).split()[:1000])
        texts = [_ascii(path) for path in folder.glob(f"{report.stem}_*")]
        theirs = timed("rouge-score, 3 metrics", peer.score_multi, texts, summary)
        timed("pragsum, the same 3", lambda r, s: Rouge(r).score(s), texts, summary)
        ours = timed("pragsum, all 7", lambda r, s: score_summary(s, References(r)), texts, summary)
        timed("all 7, a further summary", score_summary, summary, References(texts))
        difference = max(difference, *(abs(ours[name] - theirs[name].fmeasure) for name in NAMES))
    print(f"{len(reports)} reports; the largest difference from rouge-score is {difference:.1e}")
    print(f"{'scorer':26}{'ms a report':>12}{'speed':>8}")
    slowest = seconds["rouge-score, 3 metrics"]
    for name, total in seconds.items():
        print(f"{name:26}{1000 * total / len(reports):12.1f}{slowest / total:8.0f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), [Path(argument) for argument in sys.argv[2:]])
