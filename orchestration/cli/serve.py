"""`pragsum serve`."""

import os
import socket
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from orchestration.cli.arguments import add_home
from orchestration.cli.output import say
from orchestration.serving.services import HOST
from orchestration.serving.supervisor import serve
from pragsum.errors import UsageError
from resources.home.alerts import alerting
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.instance.cluster import is_cluster
from resources.instance.daemon import as_daemon


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    parser.add_argument("--port", type=_port, default=3000, metavar="N", help="default: 3000")


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError(f"should be a number from 1 to 65535, not {text!r}")
    return int(text)


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    # Raises now for a cluster that is named wrongly, and not in each run.
    is_cluster(prepare_home(home))
    _check_port(arguments.port)
    with as_daemon(home) as still_alive, alerting(home), suppress(KeyboardInterrupt):
        say(f"Starting the UI at http://{HOST}:{arguments.port} (Ctrl-C stops it)")
        while True:
            serve(home, arguments.port, still_alive)
    return 0


def _check_port(port: int) -> None:
    try:
        socket.create_server((HOST, port)).close()
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageError(f"Port {port} can't be used ({cause}). Choose one with --port.") from None
