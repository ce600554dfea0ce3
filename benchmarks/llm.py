"""What the LLM's methods send, and what they score.

python -m benchmarks.llm tokens FNS/validation [--tokenizer NAME]
PRAGSUM_LLM_MODEL=NAME python -m benchmarks.llm scores FNS/validation [--sample 5] [--words 80]
"""

import argparse
import os
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from statistics import mean
from unittest.mock import patch

from pragsum.documents.reading import read_document
from pragsum.errors import PragsumError
from pragsum.llm import ledger
from pragsum.llm.runs import dry_run
from pragsum.llm.tokens import estimate_prompt
from pragsum.metrics import Scorer
from pragsum.profile import Profile
from pragsum.summarizers.variants import find_variant
from pragsum.summary import join_passages

_METRICS = ("fns_rouge1", "fns_rouge2")
_OUTCOMES = ("passed", "rewritten", "dropped", "failed")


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


def scores(arguments, profile):
    read = list(documents(arguments))
    print("method", "summaries", "words", *_METRICS, *_OUTCOMES, "tokens sent", sep="\t")
    for name in arguments.methods:
        variant, rows, outcomes = find_variant(name, profile), [], Counter()
        earlier = set(ledger.entries(profile.home))
        for path, document in read:
            try:
                draft = variant.method(document, variant.profile, arguments.words)
            except PragsumError as error:
                print(f"  {path.name}: {error}")
                continue
            files = (arguments.folder / "gold_summaries").glob(f"{path.stem}_*.txt")
            references = [file.read_text("utf-8", "replace") for file in files]
            text = join_passages(draft.passages)
            values = Scorer(references, metrics=["fns_rouge"]).values(text)
            rows.append((len(text.split()), *map(values.get, _METRICS)))
            outcomes.update(claim.outcome for claim in draft.claims)
            for claim in draft.claims if arguments.show else ():
                print(f"  {claim.outcome} ({claim.fault}): {claim.text}")
        calls = map(ledger.read_entry, set(ledger.entries(profile.home)) - earlier)
        means = [f"{mean(column):.3f}" for column in zip(*rows, strict=True)]
        counts = [*(outcomes[each] for each in _OUTCOMES), sum(c.prompt_tokens for c in calls)]
        print(variant.name, f"{len(rows)} of {len(read)}", *means, *counts, sep="\t", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("tokens", "scores"))
    parser.add_argument("folder", type=Path, help="with annual_reports and gold_summaries")
    parser.add_argument("--sample", type=int, help="reports, drawn with a fixed seed")
    parser.add_argument("--words", type=int, default=80)
    parser.add_argument("--methods", nargs="+", default=["ranked", "abstractive", "no-context"])
    parser.add_argument("--tokenizer", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--home", type=Path, help="a folder that keeps the replies")
    parser.add_argument("--show", action="store_true", help="print each sentence's outcome")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        profile = Profile(home=arguments.home or Path(scratch))
        {"tokens": tokens, "scores": scores}[arguments.measure](arguments, profile)


if __name__ == "__main__":
    main()
