"""The inputs and the output that `score` and `judge` share."""

import sys
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import starmap
from pathlib import Path
from statistics import fmean

from tqdm import tqdm

from orchestration.cli.arguments import add_home, add_json
from orchestration.cli.output import print_json
from pragsum.errors import PragsumError, UsageError
from pragsum.metrics.files import score_files
from pragsum.metrics.model import Score
from pragsum.metrics.pairing import pair_files
from pragsum.metrics.registry import FAMILY_OF, find_metrics
from pragsum.profile import Profile
from pragsum.rendering.printable import printable
from pragsum.rendering.terminal import table
from pragsum.runtime.paths import locate_model


def add_inputs(parser: ArgumentParser, default: str = "all cheap ones") -> None:
    parser.add_argument(
        "summary",
        type=Path,
        metavar="SUMMARY",
        help="a summary, a folder of summaries, or the saved output of `summarize --json`",
    )
    parser.add_argument(
        "--reference",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="a reference summary, or a folder in which ID.txt or ID_1.txt, ID_2.txt and so on "
        "belong to the summary named ID; may be repeated",
    )
    parser.add_argument(
        "--source",
        type=Path,
        metavar="FILE",
        help="the document that was summarized, or a folder of documents named like the summaries",
    )
    parser.add_argument(
        "--metric",
        action="append",
        default=[],
        metavar="M",
        help="a metric, such as rouge2, bertscore, moverscore, bartscore, blanc or faithfulness, "
        f"or a group, such as rouge or default; may be repeated (default: {default})",
    )
    parser.add_argument(
        "--model",
        metavar="NAME",
        help="a Hugging Face model or folder to use in place of the metric's own",
    )
    add_home(parser, "use this home's settings and prompts")
    add_json(parser)


def named_metrics(arguments: Namespace) -> tuple[str, ...]:
    return find_metrics(name for given in arguments.metric for name in given.split(","))


def profile_for(arguments: Namespace) -> Profile:
    profile = Profile.find(arguments.home)
    if not arguments.model:
        return profile
    families = [FAMILY_OF[name] for name in named_metrics(arguments)]
    keys = [family.model_setting for family in families if family.uses == "model"]
    if len(keys) != 1:
        raise UsageError(
            "--model goes with one --metric that uses a model, such as bertscore. "
            "An LLM is named by PRAGSUM_LLM_MODEL."
        )
    return with_settings(profile, "scores", {keys[0]: locate_model(arguments.model, None)})


def with_settings(profile: Profile, table_name: str, values: dict[str, object]) -> Profile:
    changed = getattr(profile.settings, table_name).model_copy(update=values)
    return replace(
        profile, given_settings=profile.settings.model_copy(update={table_name: changed})
    )


def show_scores(
    arguments: Namespace, metrics: Sequence[str], profile: Profile, *, by_line: bool = False
) -> int:
    cases = pair_files(arguments.summary, arguments.reference, arguments.source)
    if any(FAMILY_OF[name].uses == "llm" for name in metrics):
        from pragsum.llm.endpoint import find_endpoint

        find_endpoint(profile)
    rows: list[tuple[str, str, Score]] = []
    failed = False
    outcomes = score_files(cases, metrics, profile, by_line=by_line)
    for case, outcome in tqdm(outcomes, total=len(cases), disable=None, leave=False, delay=2):
        file = str(case.summary)
        scores, faults = ({}, [outcome]) if isinstance(outcome, PragsumError) else outcome
        for fault in faults:
            tqdm.write(printable(f"{file}: {fault}"), file=sys.stderr)
        failed |= bool(faults) or any(starmap(_is_unusable_reply, scores.items()))
        rows += [(file, *each) for each in scores.items()]
        if arguments.json:
            lines = [{"metric": name, **asdict(score)} for name, score in scores.items()]
            for line in lines or [{"error": str(outcome)}]:
                print_json({"file": file, **line})
    if rows and not arguments.json:
        _print_tables(rows, with_files=len(cases) > 1)
    return int(failed)


def _is_unusable_reply(metric: str, score: Score) -> bool:
    """Only then does a missing score have a note, which names the judge."""
    return score.value is None and bool(score.note) and FAMILY_OF[metric].uses == "llm"


def _print_tables(rows: list[tuple[str, str, Score]], *, with_files: bool) -> None:
    cells = [(file, name, s.value, s.reason or s.note or "") for file, name, s in rows]
    first = int(not with_files)
    print(table(("file", "metric", "value", "note")[first:], [row[first:] for row in cells]))
    if with_files:
        values: dict[str, list[float]] = defaultdict(list)
        for _, name, score in rows:
            values[name] += [] if score.value is None else [score.value]
        means = [(name, fmean(each) if each else None, len(each)) for name, each in values.items()]
        print(f"\n{table(('metric', 'mean', 'summaries'), means)}")
