"""`pragsum judge`."""

import json
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import get_args

from orchestration.cli.output import say
from orchestration.cli.scoring import (
    add_inputs,
    named_metrics,
    profile_for,
    show_scores,
    with_settings,
)
from pragsum.errors import PragsumError
from pragsum.llm.runs import dry_run
from pragsum.metrics.files import score_files
from pragsum.metrics.pairing import pair_files
from pragsum.metrics.registry import find_metrics
from pragsum.profile import Profile
from pragsum.settings.scoring import Style

_BLIND = (
    "SummQQ rates the writing alone, and invented summaries do well on it. "
    "Give --source to see faithfulness beside it."
)


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser, "the five qualities; any other is shown beside them")
    parser.add_argument(
        "--style",
        choices=get_args(Style),
        help="the prompt; those with -cot reason first (default: zero-shot)",
    )
    parser.add_argument(
        "--dry-run", action="store_true", help="send nothing, and estimate the tokens and the cost"
    )


def execute(arguments: Namespace) -> int:
    profile, named = profile_for(arguments), named_metrics(arguments)
    if arguments.style:
        profile = with_settings(profile, "judge", {"style": arguments.style})
    qualities = [name for name in find_metrics(["summqq"]) if name in named] or ["summqq"]
    if arguments.dry_run:
        return _estimate(arguments, find_metrics(qualities), profile)
    beside = ["supported_figures", "coverage"] if arguments.source else []
    status = show_scores(arguments, find_metrics([*qualities, *beside, *named]), profile)
    if not arguments.source:
        say(_BLIND)
    return status


def _estimate(arguments: Namespace, metrics: tuple[str, ...], profile: Profile) -> int:
    with dry_run() as estimate:
        for case, outcome in score_files(pair_files(arguments.summary, [], None), metrics, profile):
            for fault in [outcome] if isinstance(outcome, PragsumError) else outcome[1]:
                raise type(fault)(f"{case.summary}: {fault}")
    print(json.dumps(asdict(estimate)) if arguments.json else estimate.describe())
    return 0
