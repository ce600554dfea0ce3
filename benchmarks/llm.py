"""What the LLM's methods send, and what they score.

python -m benchmarks.llm tokens FNS/validation [--tokenizer NAME]
PRAGSUM_LLM_MODEL=NAME python -m benchmarks.llm scores FNS/validation [--sample 20] [--words 100]
"""

import argparse
import os
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from itertools import combinations
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np

from pragsum.documents.reading import read_document
from pragsum.errors import PragsumError
from pragsum.llm.runs import dry_run
from pragsum.llm.tokens import estimate_prompt
from pragsum.llm.verification import check_baseline
from pragsum.metrics import Scorer
from pragsum.metrics.statistics import bootstrap_intervals
from pragsum.profile import Profile
from pragsum.summarizers.variants import find_variant
from pragsum.summary import join_passages

_METRICS = ("fns_rouge1", "fns_rouge2")
_OUTCOMES = ("passed", "rewritten", "unconfirmed", "unchecked", "dropped", "failed")
# What `abstractive` wrote, checked as a baseline is: against the whole report, dropping nothing.
_AS_WRITTEN = "as-written"


def documents(arguments):
    paths = sorted((arguments.folder / "annual_reports").iterdir())
    for path in Random(0).sample(paths, arguments.sample or len(paths)):
        try:
            yield path, read_document(path)
        except PragsumError as error:
            print(f"{path.name}: {error}")


def tokens(arguments, profile):
    """A dry run, in which a real tokenizer counts each prompt."""
    from tokenizers import Tokenizer

    tokenizer, totals = Tokenizer.from_pretrained(arguments.tokenizer), Counter()
    os.environ.setdefault("PRAGSUM_LLM_MODEL", arguments.tokenizer)

    def count(messages):
        totals[name, "estimated"] += estimate_prompt(messages)
        return sum(len(tokenizer.encode(message.content)) + 5 for message in messages)

    with patch("pragsum.llm.client.estimate_prompt", count):
        for _, document in documents(arguments):
            for name in ("abstractive", "long-prompt"):
                with dry_run() as estimate:
                    find_variant(name, profile).method(document, profile)
                totals[name, "sent"] += estimate.prompt_tokens
                totals[name, "reports"] += 1
    for name in ("abstractive", "long-prompt"):
        reports, sent, estimated = (totals[name, key] for key in ("reports", "sent", "estimated"))
        print(f"{name:<12}{reports:>5} reports{sent:>12,} tokens; --dry-run says {estimated:,}")
    print(f"{1 - totals['abstractive', 'sent'] / totals['long-prompt', 'sent']:.2%} fewer")


def summarize_all(variant, read, words):
    """Several at once, so that a server can batch them. A report that fails has no draft."""

    def summarize(path, document):
        try:
            return variant.method(document, variant.profile, words)
        except PragsumError as error:
            print(f"  {path.name}: {error}")
            return None

    with ThreadPoolExecutor(variant.threads) as threads:
        return list(threads.map(summarize, *zip(*read, strict=True)))


def keeping_every_sentence():
    return patch(
        "pragsum.summarizers.abstractive.verify_summary",
        lambda text, sources: check_baseline(text, sources.writer),
    )


def measure(path, draft):
    """Its words, its scores and its share of failed sentences. A failed report scores 0."""
    files = (path.parent.parent / "gold_summaries").glob(f"{path.stem}_*.txt")
    references = [file.read_text("utf-8", "replace") for file in files]
    text = join_passages(draft.passages) if draft else ""
    values = Scorer(references, metrics=["fns_rouge"]).values(text)
    failed = [claim.outcome in ("dropped", "failed") for claim in draft.claims] if draft else [True]
    scored = (values.get(metric, 0) for metric in _METRICS)
    return len(text.split()), *scored, sum(failed) / max(1, len(failed))


def with_intervals(columns):
    return [
        f"{each.mean:.3f} ({each.low:.3f} to {each.high:.3f})"
        for each in bootstrap_intervals(columns)
    ]


def show(path, draft):
    print(f"\n{path.name}: {join_passages(draft.passages)}")
    for claim in draft.claims:
        print(f"  {claim.outcome} ({claim.fault}): {claim.text}")


def scores(arguments, profile):
    read, tables = list(documents(arguments)), {}
    print("method", "summaries", "words", *_METRICS, "share failed", *_OUTCOMES, sep="\t")
    for name in arguments.methods:
        variant = find_variant("abstractive" if name == _AS_WRITTEN else name, profile)
        with keeping_every_sentence() if name == _AS_WRITTEN else nullcontext():
            drafts = summarize_all(variant, read, arguments.words)
        pairs = [(path, draft) for (path, _), draft in zip(read, drafts, strict=True)]
        tables[name] = np.array([measure(*pair) for pair in pairs])
        for path, draft in pairs:
            if arguments.show and draft:
                show(path, draft)
        made = list(filter(None, drafts))
        outcomes = Counter(claim.outcome for draft in made for claim in draft.claims)
        cells = [*with_intervals(tables[name]), *(outcomes[each] for each in _OUTCOMES)]
        print(name, f"{len(made)} of {len(read)}", *cells, sep="\t", flush=True)
    for first, second in combinations(tables, 2):
        print(f"{first} - {second}", "", *with_intervals(tables[first] - tables[second]), sep="\t")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("tokens", "scores"))
    parser.add_argument("folder", type=Path, help="with annual_reports and gold_summaries")
    parser.add_argument("--sample", type=int, help="reports, drawn with a fixed seed")
    parser.add_argument("--words", type=int, default=100)
    parser.add_argument("--methods", nargs="+", default=["ranked", _AS_WRITTEN, "abstractive"])
    parser.add_argument("--tokenizer", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--home", type=Path, help="a home, for its settings and its cache")
    parser.add_argument("--show", action="store_true", help="print each sentence's outcome")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        # Without a home, the cache is empty, so that `tokens` counts every call.
        profile = Profile.find(arguments.home) if arguments.home else Profile(home=Path(scratch))
        {"tokens": tokens, "scores": scores}[arguments.measure](arguments, profile)


if __name__ == "__main__":
    main()
