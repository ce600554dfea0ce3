"""How well SummQQ agrees with SummEval's experts, beside GPT-4's stored ratings and ROUGE.

PRAGSUM_LLM_MODEL=NAME python -m benchmarks.judge DATA/judge [--documents 14] [--home HOME]

It takes the first articles in the order of their ids, which are hashes, and of each the twelve
summaries that GPT-4 rated.
"""

import argparse
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from pragsum.metrics import Scorer
from pragsum.metrics.ratings.correlation import by_document, by_system
from pragsum.profile import Profile

# For each of SummEval's qualities that SummQQ asks about, its metric.
_METRICS = {"coherence": "summqq_coherence", "fluency": "summqq_grammaticality"}
_PEERS = ("rouge1", "rouge2")


def read_rows(path):
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def chosen_summaries(folder, skipped, count):
    """The experts' rows, each with GPT-4's ratings and the article's references."""
    stored = {(r["doc_id"], r["system"]): r for r in read_rows(folder / "summeval_gpt4.jsonl")}
    sources = {row["doc_id"]: row for row in read_rows(folder / "summeval_sources.jsonl")}
    articles = sorted(sources, key=lambda name: name.rpartition("-")[2])[skipped : skipped + count]
    return [
        row | {"gpt4": stored[article, row["system"]], "references": sources[article]["references"]}
        for article in articles
        for row in read_rows(folder / "summeval.jsonl")
        if row["doc_id"] == article and (article, row["system"]) in stored
    ]


def judge(rows, metric, profile):
    def rate(row):
        return Scorer(metrics=metric, profile=profile).score(row["summary"])[metric]

    with ThreadPoolExecutor(profile.settings.llm.concurrency) as threads:
        scores = list(threads.map(rate, rows))
    for note, count in Counter(score.note or score.reason for score in scores).most_common():
        print(f"{count:>5} {note}")
    values = np.array([score.value for score in scores], dtype=float)
    print(f"{metric} runs from {np.nanmin(values):.2f} to {np.nanmax(values):.2f}")
    return values


def print_agreement(name, values, rows, quality):
    pairs = np.column_stack([values, [row[quality] for row in rows]])
    is_rated = ~np.isnan(pairs[:, 0])
    documents, systems = (
        np.unique([row[key] for row in rows], return_inverse=True)[1][is_rated]
        for key in ("doc_id", "system")
    )
    cells = []
    for level in (by_document, by_system):
        found = level(pairs[is_rated], documents, systems)
        bounds = (found.spearman, found.spearman_low, found.spearman_high)
        cells.append(found.reason or "{:.2f} ({:.2f} to {:.2f})".format(*bounds))
    print(quality, name, is_rated.sum(), *cells, sep="\t", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with SummEval's three files")
    parser.add_argument("--documents", type=int, default=14)
    parser.add_argument("--skip", type=int, default=0, help="articles to pass over, for a trial")
    parser.add_argument("--qualities", nargs="+", choices=_METRICS, default=["coherence"])
    parser.add_argument("--home", type=Path, help="a home, for its settings and its cache")
    arguments = parser.parse_args()
    rows = chosen_summaries(arguments.folder, arguments.skip, arguments.documents)
    peers = [Scorer(row["references"], metrics=_PEERS).values(row["summary"]) for row in rows]
    profile = Profile.find(arguments.home)
    for quality in arguments.qualities:
        raters = {
            _METRICS[quality]: judge(rows, _METRICS[quality], profile),
            "GPT-4": [row["gpt4"][quality] for row in rows],
            **{name: [each[name] for each in peers] for name in _PEERS},
        }
        print("quality", "rater", "summaries", "rho per document", "per system", sep="\t")
        for name, values in raters.items():
            print_agreement(name, values, rows, quality)


if __name__ == "__main__":
    main()
