"""How many true sentences `pragsum check` lets through, and how many false ones it catches.

python -m benchmarks.check summedits SHARED/faithfulness/summedits.jsonl.xz [--domain ectsum]
python -m benchmarks.check drafts SHARED/reports [--part held_out]
python -m benchmarks.check facts SHARED/reports [--every 3]

`summedits` takes summaries that people labelled, `drafts` the sentences in drafts.toml, and `facts`
the true statements among the reports' labels. `--show` prints each wrong verdict.
"""

import argparse
import json
import lzma
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

import pragsum

DRAFTS = Path(__file__).with_name("drafts.toml")


def summedits(arguments):
    """Each case is whether a text is true, and the claims of its sentences."""
    with lzma.open(arguments.path, "rt", encoding="utf-8") as file:
        rows = [row for row in map(json.loads, file) if row["domain"] == arguments.domain]
    with TemporaryDirectory() as folder:
        source = Path(folder, "source.txt")
        for row in rows[:: arguments.every]:
            source.write_text(row["text"], "utf-8")
            yield row["is_faithful"], pragsum.check(row["summary"], source)


def drafts(arguments):
    for name, draft in tomllib.loads(DRAFTS.read_text("utf-8"))[arguments.part].items():
        true, false = (draft[key].strip().splitlines() for key in ("true", "false"))
        claims = pragsum.check("\n\n".join([*true, *false]), arguments.path / name)
        assert len(claims) == len(true + false)
        yield from ((place < len(true), [claim]) for place, claim in enumerate(claims))


def facts(arguments):
    expected = json.loads((arguments.path / "expected.json").read_text("utf-8"))
    for name in sorted(expected)[arguments.every - 1 :: arguments.every]:
        if expected[name].get("language") == "en" and "facts" in expected[name]:
            text = "\n\n".join(each["fact"] for each in expected[name]["facts"])
            yield from ((True, [claim]) for claim in pragsum.check(text, arguments.path / name))


def main():
    modes = {mode.__name__: mode for mode in (summedits, drafts, facts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=modes)
    parser.add_argument("path", type=Path)
    parser.add_argument("--domain", default="ectsum")
    parser.add_argument("--part", default="held_out", choices=("development", "held_out"))
    parser.add_argument("--every", type=int, default=1, help="take every Nth summary or report")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    counts = defaultdict(Counter)
    for is_true, claims in modes[arguments.mode](arguments):
        outcomes = {"failed" if claim.fault else claim.outcome for claim in claims}
        worst = next(each for each in ("failed", "unconfirmed", "passed") if each in outcomes)
        counts[is_true][worst] += 1
        if arguments.show and (worst == "failed") == is_true:
            for claim in claims:
                print(f"{is_true}: {claim.text}\n  {claim.fault or claim.outcome}: {claim.support}")
    print(f"{'':<6}{'cases':>6}{'passed':>8}{'unconfirmed':>13}{'failed':>8}{'right':>7}")
    for is_true, count in sorted(counts.items(), reverse=True):
        failed = count["failed"] / count.total()
        print(
            f"{is_true!s:<6}{count.total():>6}{count['passed']:>8}{count['unconfirmed']:>13}"
            f"{count['failed']:>8}{1 - failed if is_true else failed:>7.2f}"
        )


if __name__ == "__main__":
    main()
