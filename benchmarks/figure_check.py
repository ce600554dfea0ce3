"""How many false figures the check catches, and how many faithful ones it rejects.

python -m benchmarks.figure_check FNS/training/annual_reports [--first 1200] [--seed 1] [--show]

Each sentence is checked against all 1,000 words that `ranked` selects from its report.
"""

import argparse
import tomllib
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks import corruptions
from pragsum import summarize_many
from pragsum.checking import Evidence
from pragsum.summary import Summary
from pragsum.text.sentences import split_sentences

WRITTEN = Path(__file__).with_name("rewordings.toml")
LATER = WRITTEN.with_name("rewordings_later.toml")


def seeded_cases(reports, seed, count):
    """Each is a row's name, whether it is faithful, the evidence, the source and the sentence."""
    random = Random(seed)
    pool = [
        (evidence, passage, passage[start:end])
        for passages in reports
        for evidence in [Evidence(passages, "en")]
        for passage in passages
        for start, end in split_sentences(passage, "en")
        if corruptions.FIGURE.search(passage[start:end]) and len(passage[start:end].split()) > 3
    ]

    def draw(corrupt, is_reworded):
        for _ in range(100 * len(pool)):
            evidence, passage, source = random.choice(pool)
            sentence = corruptions.reword(source, random) if is_reworded else source
            if changed := corrupt(sentence, passage, random):
                return evidence, source, changed
        raise SystemExit(f"No sentence allows {corrupt.__name__}. Take a larger sample.")

    for corrupt in islice(cycle(corruptions.CORRUPTIONS), count):
        yield f"corrupted: {corrupt.__name__}", False, *draw(corrupt, False)
    for corrupt in islice(cycle(corruptions.CORRUPTIONS), count):
        yield "reworded, then corrupted", False, *draw(corrupt, True)
    for _ in range(2 * count):
        yield "reworded by rule", True, *draw(lambda sentence, *_: sentence, True)
    for _ in range(count // 5):
        yield "adjusted, but not called so", False, *draw(corruptions.unadjusted, False)


def written_cases(path, name="written freely"):
    for case in tomllib.loads(path.read_text("utf-8"))["passage"]:
        evidence = Evidence([case["text"]], case["language"])
        for key in ("faithful", "false"):
            for sentence in case[key].strip().splitlines():
                yield f"{name}, {key}", key == "faithful", evidence, "", sentence


def report(cases, show):
    rows = defaultdict(list)
    for name, is_faithful, evidence, source, sentence in cases:
        fault = evidence.check(sentence).fault
        rows[name].append(bool(fault))
        if name.startswith("corrupted"):
            rows["corrupted: all"].append(bool(fault))
        if show and bool(fault) == is_faithful:
            print(f"{name}: {fault or 'passed'}\n  < {source}\n  > {sentence}")
    print(f"{'sentences':<32}{'cases':>6}{'rejected':>10}")
    for name, rejected in sorted(rows.items()):
        print(
            f"{name:<32}{len(rejected):>6}{sum(rejected):>10}{sum(rejected) / len(rejected):8.1%}"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path)
    parser.add_argument("--first", type=int, default=1200, help="reports to pass over")
    parser.add_argument("--sample", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--show", action="store_true", help="print each wrong verdict")
    arguments = parser.parse_args()
    paths = sorted(arguments.reports.iterdir())[arguments.first :]
    paths = Random(arguments.seed).sample(paths, arguments.sample)
    reports = [
        [passage.text for passage in summary.passages]
        for _, summary in summarize_many(paths)
        if isinstance(summary, Summary)
    ]
    report(
        [
            *seeded_cases(reports, arguments.seed, arguments.count),
            *written_cases(WRITTEN),
            *written_cases(LATER, "written later"),
        ],
        arguments.show,
    )


if __name__ == "__main__":
    main()
