"""`pragsum judge`."""

import sys
from argparse import ArgumentParser, Namespace
from typing import get_args

from orchestration.cli.score import (
    add_inputs,
    named_metrics,
    profile_for,
    show_scores,
    with_settings,
)
from pragsum.metrics.registry import find_metrics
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


def execute(arguments: Namespace) -> int:
    profile, named = profile_for(arguments), named_metrics(arguments)
    if arguments.style:
        profile = with_settings(profile, "judge", {"style": arguments.style})
    qualities = [name for name in find_metrics(["summqq"]) if name in named] or ["summqq"]
    beside = ["supported_figures", "coverage"] if arguments.source else []
    status = show_scores(arguments, find_metrics([*qualities, *beside, *named]), profile)
    if not arguments.source:
        print(_BLIND, file=sys.stderr)
    return status
