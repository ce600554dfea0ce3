"""`pragsum serve`."""

import os
import signal
import socket
import subprocess
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress
from pathlib import Path

import psutil

from orchestration.cli.arguments import add_home
from orchestration.instance import point_dagster_at
from pragsum.errors import UsageError
from resources.bundled import bundled_path
from resources.database import open_database
from resources.home import Home
from resources.home_setup import prepare_home

# The UI has no login, so it is for this machine alone.
_HOST = "127.0.0.1"
_GRACE_SECONDS = 30


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    parser.add_argument("--port", type=_port, default=3000, metavar="N", help="default: 3000")


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError(f"should be a number from 1 to 65535, not {text!r}")
    return int(text)


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    settings = prepare_home(home)
    _check_port(arguments.port)
    with open_database(home, settings) as database:
        point_dagster_at(home, database)
        print(
            f"Starting the UI at http://{_HOST}:{arguments.port} (Ctrl-C stops it)", file=sys.stderr
        )
        command = [sys.executable, "-P", "-m", "dagster", "dev", "--log-level=warning"]
        command += [f"--workspace={bundled_path('workspace.yaml')}"]
        command += [f"--host={_HOST}", f"--port={arguments.port}"]
        return _supervise(command, home.state / "dagster")


def _check_port(port: int) -> None:
    try:
        socket.create_server((_HOST, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageError(f"Port {port} can't be used ({cause}). Choose one with --port.") from None


def _supervise(command: list[str], folder: Path) -> int:
    """Dagster is gone, with all that it started, before Postgres is let go."""
    quiet = {"PYTHONWARNINGS": "ignore"}
    dagster = subprocess.Popen(
        command, cwd=folder, env=os.environ | quiet, stdin=subprocess.DEVNULL, stdout=sys.stderr
    )
    try:
        return int(dagster.wait() != 0)
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        with suppress(psutil.NoSuchProcess):
            family = [psutil.Process(dagster.pid)]
            family += family[0].children(recursive=True)
            dagster.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                dagster.wait(_GRACE_SECONDS)
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        return 0
