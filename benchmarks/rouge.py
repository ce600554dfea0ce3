"""The default metrics against rouge-score, and ROUGE by line against the Java scorer's values.

python -m benchmarks.rouge SPLIT_FOLDER [REPORTS [JAVA_SCORES.csv]]

The folder has `annual_reports` and `gold_summaries`. Each report gets three summaries.
"""

import csv
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import fmean
from time import process_time

from rouge_score.rouge_scorer import RougeScorer

from pragsum.documents.reading import read_document
from pragsum.errors import UnreadableError
from pragsum.metrics import Scorer
from pragsum.profile import Profile
from pragsum.summarizers import find_method
from pragsum.summary import join_passages

NAMES = ["rouge1", "rouge2", "rougeL"]
# rouge-score is slow, so it scores one summary of every so many reports.
PEER_STEP = 3


def _references(split: Path, report_id: str) -> list[str]:
    paths = sorted((split / "gold_summaries").glob(f"{report_id}_*"))
    return [path.read_bytes().decode() for path in paths]


def _ascii(text: str) -> str:
    return text.encode("ascii", errors="ignore").decode()


def compare_speed(split: Path, count: int) -> None:
    seconds: Counter[str] = Counter()
    calls: Counter[str] = Counter()

    @contextmanager
    def timed(name: str) -> Iterator[None]:
        began = process_time()
        yield
        seconds.update({name: process_time() - began})
        calls[name] += 1

    peer, difference = RougeScorer(NAMES), 0.0
    Scorer(["Sales rose."], "Sales rose.").score("Sales rose.")
    for number, path in enumerate(sorted((split / "annual_reports").iterdir())[:count]):
        try:
            document = read_document(path)
        except UnreadableError:
            continue
        methods = map(find_method, ("ranked", "prototype", "lead"))
        texts = [join_passages(method(document, Profile(), 1000).passages) for method in methods]
        references, source = _references(split, path.stem), document.text
        with timed("pragsum, all default metrics, 3 summaries"):
            list(map(Scorer(references, source, document.language).score, texts))
        if number % PEER_STEP == 0:
            summary, plain = _ascii(texts[0]), list(map(_ascii, references))
            with timed("rouge-score, 3 metrics, 1 summary"):
                theirs = peer.score_multi(plain, summary)
            with timed("pragsum, the same 3, 1 summary"):
                ours = Scorer(plain, metrics=NAMES).values(summary)
            difference = max(difference, *(abs(ours[n] - theirs[n].fmeasure) for n in NAMES))
    each = {name: total / calls[name] for name, total in seconds.items()}
    for name, mean in each.items():
        print(f"{name:44}{1000 * mean:9.1f} ms a report ({calls[name]} reports)")
    ours_in_all, theirs_in_all, _ = each.values()
    print(f"pragsum for 2,600 reports: {2600 * ours_in_all:.0f} s")
    print(f"rouge-score for 200 summaries: {200 * theirs_in_all:.0f} s")
    print(f"The largest difference from rouge-score is {difference:.1e}.")


def compare_by_line(split: Path, java_scores: Path) -> dict[str, tuple[float, float]]:
    """Each metric's mean F1, ours and the Java scorer's, for the reports' first 1,000 words."""
    expected: dict[str, dict[str, float]] = defaultdict(dict)
    for row in csv.DictReader(java_scores.read_text("utf-8").splitlines()):
        expected[row["report_id"]][f"fns_rouge{row['metric'][6:]}"] = float(row["f1"])
    pairs = defaultdict(list)
    for report_id, theirs in expected.items():
        text = (split / "annual_reports" / f"{report_id}.txt").read_bytes().decode()
        *_, last = islice(re.finditer(r"\S+", text), 1000)
        scorer = Scorer(_references(split, report_id), metrics="fns_rouge", by_line=True)
        for name, value in scorer.values(text[: last.end()]).items():
            pairs[name].append((value, theirs[name]))
    return {
        name: (fmean(a for a, _ in each), fmean(b for _, b in each)) for name, each in pairs.items()
    }


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    compare_speed(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 60)
    if sys.argv[3:]:
        for metric, means in compare_by_line(Path(sys.argv[1]), Path(sys.argv[3])).items():
            print(f"{metric:14} by line {means[0]:.4f}, Java {means[1]:.4f}")
