"""Each preset's methods on its files of documents and references, all at one target length.

python -m benchmarks.scenarios SCENARIOS_FOLDER [--half first] [--also METHOD ...] [--limit N]
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.lexrank import sumy_scores
from pragsum.documents.model import Document, Entry
from pragsum.documents.reading import parse_entries
from pragsum.metrics import Scorer
from pragsum.metrics.statistics import randomization_test
from pragsum.presets import load_preset
from pragsum.profile import Profile
from pragsum.summarizers.length_limits import enforce_length
from pragsum.summarizers.quoting import prose_sentences, quote_best
from pragsum.summarizers.variants import find_variant
from pragsum.summary import Draft, join_passages

# By the start of a file's name.
PRESETS = {
    "news": "news",
    "papers": "abstract",
    "web": "snippet",
    "encyclopedia": "study",
    "email": "email",
}
PEERS = ("lead", "sumy")


def read_half(path: Path, half: str) -> list[Entry]:
    lines = path.read_bytes().splitlines()
    middle = len(lines) // 2
    chosen = lines[:middle] if half == "first" else lines[middle:]
    return parse_entries(b"\n".join(chosen), ".jsonl", as_report=False)


def by_sumy(document: Document, profile: Profile) -> Draft:
    """sumy's LexRank with its own stemmer and stop words, held to the rule as ours are."""
    source_words = len(document.text.split())
    length = profile.preset.for_source(source_words, None).length
    sentences = prose_sentences(document)
    scores = sumy_scores([sentence.text for sentence in sentences], document.language)
    ranked = [sentences[number] for number in np.argsort(-scores, kind="stable")]
    return enforce_length(Draft(quote_best(document, ranked, length)), document, length)


def score_method(name: str, entries: Sequence[Entry], profile: Profile) -> np.ndarray:
    """A row a document: ROUGE-1, -2 and -L, words, and whether it obeys the rule."""
    summarize: Callable[[Document, Profile], Draft] = by_sumy
    if name != "sumy":
        variant = find_variant(name, profile)
        summarize, profile = variant.method, variant.profile
    rows = []
    for entry in entries:
        document = entry.document
        assert isinstance(document, Document)
        text = join_passages(summarize(document, profile).passages)
        source_words, words = len(document.text.split()), len(text.split())
        length = profile.preset.for_source(source_words, None).length
        obeys = length.admits_text(text, document.language) and words >= min(
            length.min_words, source_words
        )
        rouge = Scorer(entry.references, metrics=["rouge"]).values(text)
        rows.append([*rouge.values(), words, obeys])
    return np.array(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", type=Path)
    parser.add_argument("--half", choices=["first", "second"], default="second")
    parser.add_argument("--also", nargs="*", default=[], help="such as seq2seq:model=NAME")
    parser.add_argument("--limit", type=int, help="documents a file")
    parser.add_argument("--files", default="*", help="a pattern, such as news_*")
    arguments = parser.parse_args()
    print("| preset | file | documents | method | R-1 | R-2 | R-L | words | in rule | R-1 gap |")
    print("|---" * 10 + "|")
    means: dict[str, list[float]] = {}
    for path in sorted(arguments.scenarios.glob(f"{arguments.files}.jsonl")):
        preset = load_preset(PRESETS[path.stem.partition("_")[0]])
        entries = read_half(path, arguments.half)[: arguments.limit]
        methods = [preset.method, *PEERS, "lexrank", *arguments.also]
        scores = {name: score_method(name, entries, Profile(preset=preset)) for name in methods}
        for name, rows in scores.items():
            r1, r2, rl, words, obeys = rows.mean(axis=0)
            gap = randomization_test(scores[preset.method][:, 0], rows[:, 0])
            lead = "" if name == preset.method else f"{gap.mean:+.3f} (p {gap.p_value:.3f})"
            print(
                f"| {preset.name} | {path.stem} | {len(rows)} | {name} | {r1:.3f} | {r2:.3f} "
                f"| {rl:.3f} | {words:.0f} | {obeys:.0%} | {lead} |",
                flush=True,
            )
            means.setdefault("default" if name == preset.method else name, []).append(r1)
    print(
        "\nROUGE-1 over the files:", *(f"{name} {np.mean(r1):.3f};" for name, r1 in means.items())
    )


if __name__ == "__main__":
    main()
