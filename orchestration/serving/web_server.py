"""The process that serves the web app. Its arguments: a listening socket, a workspace, hosts."""

import socket
import sys
from contextlib import suppress
from pathlib import Path

import dagster as dg
import uvicorn

from assets.warehouse.describing import RUN_LOG
from orchestration.adapter.keys import mart_key
from orchestration.serving.app import build_app
from resources.dagster_internals.staleness import synced_by
from resources.dagster_internals.storage import pool_connections
from resources.dagster_internals.webserver import open_dagster_ui
from resources.home.layout import Home

_QUERY_TIMEOUT_MS = 15_000
_SPARE_CONNECTIONS = 20
_GRACE_SECONDS = 5


def main(listener: str, workspace_file: str, *allowed_hosts: str) -> None:
    with dg.DagsterInstance.get() as instance:
        pool_connections(instance, timeout_ms=_QUERY_TIMEOUT_MS, spare=_SPARE_CONNECTIONS)
        with (
            synced_by(mart_key(RUN_LOG)),
            open_dagster_ui(instance, Path(workspace_file)) as dagster_ui,
        ):
            config = uvicorn.Config(
                build_app(Home.find(), dagster_ui, allowed_hosts),
                # The next level logs each request's address, and the first one holds the token.
                log_level="warning",
                timeout_graceful_shutdown=_GRACE_SECONDS,
            )
            uvicorn.Server(config).run([socket.socket(fileno=int(listener))])


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        main(*sys.argv[1:])
