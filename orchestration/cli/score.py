"""`pragsum score`."""

from argparse import ArgumentParser, Namespace

from orchestration.cli.scoring import add_inputs, named_metrics, profile_for, show_scores
from pragsum.metrics.registry import find_metrics


def add_arguments(parser: ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument(
        "--by-line",
        action="store_true",
        help="compute the fns_ metrics line by line, to compare with published FNS results",
    )


def execute(arguments: Namespace) -> int:
    metrics = named_metrics(arguments) or find_metrics(["default"])
    return show_scores(arguments, metrics, profile_for(arguments), by_line=arguments.by_line)
