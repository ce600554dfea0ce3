"""The subcommands and their options."""

import argparse
from pathlib import Path

_HOME = "the home folder (default: $PRAGSUM_HOME, else ./pragsum-home)"
_JSON = "print one JSON object a line"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pragsum",
        description="Short, cited summaries of company annual reports.",
        epilog="New here? Try `pragsum demo`, or `pragsum summarize REPORT.pdf`.",
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, does: str, home: str = _HOME) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")
        added.add_argument("--home", type=Path, metavar="DIR", help=home)
        return added

    summarize = command(
        "summarize",
        "summarize files or folders, offline and with no database",
        "use this home's models and settings, in place of the starter profile",
    )
    summarize.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    summarize.add_argument("--method", metavar="M", help="ranked (default), prototype or lead")
    summarize.add_argument("--preset", default="report", metavar="P", help="report (default)")
    summarize.add_argument("--words", type=int, metavar="N", help="50 to 5,000 (default: 1,000)")
    summarize.add_argument("--json", action="store_true", help=_JSON)

    run = command("run", "bring a home's summaries, scores and tables up to date")
    for folder in ("reports", "references"):
        run.add_argument(f"--{folder}", type=Path, metavar="DIR", help=f"the {folder}; remembered")

    serve = command("serve", "serve Dagster's UI on this machine, and run its daemon")
    serve.add_argument("--port", type=_port, default=3000, metavar="N", help="default: 3000")

    sql = command("sql", "query a home's metrics.duckdb")
    sql.add_argument("query", metavar="QUERY")
    sql.add_argument("--json", action="store_true", help=_JSON)

    command(
        "setup", "fetch Postgres and Tesseract ahead of time", "not needed: all homes share them"
    )
    command(
        "demo", "run on the fictional sample reports", "the demo's home (default: ./pragsum-demo)"
    )
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError(f"should be a number from 1 to 65535, not {text!r}")
    return int(text)
