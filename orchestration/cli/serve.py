"""`pragsum serve`."""

import os
import socket
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from orchestration.cli.arguments import add_home
from orchestration.cli.output import say
from orchestration.pages.addresses import COMPANIES, PIPELINE
from orchestration.serving.access import host_name
from orchestration.serving.services import Listener
from orchestration.serving.supervisor import serve
from pragsum.errors import UsageError
from resources.home.access_token import access_token
from resources.home.alerts import alerting
from resources.home.layout import Home
from resources.home.setup import prepare_home
from resources.instance.cluster import is_cluster
from resources.instance.daemon import as_daemon

# The connection is not encrypted, so other machines come through ssh or a proxy.
_HOST = "127.0.0.1"


def add_arguments(parser: ArgumentParser) -> None:
    add_home(parser)
    parser.add_argument(
        "--port",
        type=_port,
        default=3000,
        metavar="N",
        help="the port on 127.0.0.1 (default: 3000)",
    )
    parser.add_argument(
        "--allow-host",
        type=_host,
        action="append",
        default=[],
        metavar="NAME",
        help="also accept requests for this host name, as a proxy needs; may be repeated",
    )


def _host(text: str) -> str:
    if not (name := host_name(text.strip())) or "*" in name or "," in name:
        raise ArgumentTypeError(f"should be one name, such as pragsum.example.com, not {text!r}")
    return name


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError(f"should be a number from 1 to 65535, not {text!r}")
    return int(text)


def execute(arguments: Namespace) -> int:
    home = Home.find(arguments.home)
    # Raises now for a cluster that is named wrongly, and not in each run.
    is_cluster(prepare_home(home))
    with (
        _listen(arguments.port) as listening,
        as_daemon(home) as heartbeat,
        alerting(home),
        suppress(KeyboardInterrupt),
    ):
        origin, token = f"http://{_HOST}:{arguments.port}", access_token(home)
        say(
            f"Read the reports at {origin}{COMPANIES}?token={token}",
            f"Dagster's UI is at {origin}{PIPELINE}?token={token}",
            "Both open in a moment. Whoever has these links can get in. Ctrl-C stops the server.",
        )
        while True:
            serve(home, Listener(listening.fileno(), arguments.allow_host), heartbeat)
    return 0


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno or 0)
        raise UsageError(f"Port {port} can't be used ({cause}). Choose one with --port.") from None
