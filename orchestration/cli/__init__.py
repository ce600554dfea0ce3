"""The `pragsum` command. Each subcommand's module is imported only when it is called."""

import atexit
import errno
import gc
import io
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from orchestration.cli.arguments import build_parser
from orchestration.cli.output import say
from pragsum.errors import PragsumError, UsageError

_FILE_COMMANDS = ("brief", "check", "compare", "statements", "summarize")


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Importing Dagster or torch makes many objects that last, and collecting them again is slow.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
    argv = sys.argv[1:] if argv is None else argv
    if argv and argv[0] in _FILE_COMMANDS:
        # One report's matrices are small, so more threads would only spin while they wait.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Being asked to end, or losing the terminal, stops Postgres and the workers as Ctrl-C does.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, _interrupt)
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
        signal.signal(signal.SIGHUP, _interrupt)
    try:
        arguments = _load_command(argv)
        status = int(arguments.execute(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        say("pragsum: stopped.")
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would flush again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (PragsumError, OSError) as error:
        say(*f"pragsum: {_describe(error)}".split("\n"))
        return 2 if isinstance(error, UsageError) else 1
    return status


def _load_command(argv: Sequence[str]) -> Namespace:
    """Its imports make objects that all last, so the collector has nothing to find among them."""
    gc.disable()
    try:
        return build_parser(argv).parse_args(argv)
    finally:
        gc.freeze()
        gc.enable()


def _describe(error: PragsumError | OSError) -> str:
    if not isinstance(error, OSError) or error.strerror is None:
        return str(error)
    fault = f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
        return fault
    return (
        f"{fault} It is read-only or closed for this user. Run pragsum as its owner, or change "
        "its permissions."
    )


def _interrupt(*_: object) -> None:
    signal.raise_signal(signal.SIGINT)
