"""Dagster's UI as an ASGI app. Its own command can only listen on a port, with no login."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
from dagster._core.workspace.context import WorkspaceProcessContext
from dagster._core.workspace.load_target import WorkspaceFileTarget
from dagster_webserver.app import create_app_from_workspace_process_context
from starlette.types import ASGIApp

# These render any notebook file on the machine as a page, scripts and all.
NOTEBOOK_PATHS = ("/notebook", "/dagit/notebook")
# It executes what is sent by GET as well, mutations included.
GRAPHQL_PATH = "/graphql"


@contextmanager
def open_dagster_ui(instance: dg.DagsterInstance, workspace_file: Path) -> Iterator[ASGIApp]:
    target = WorkspaceFileTarget(paths=[str(workspace_file)])
    with WorkspaceProcessContext(instance, target, version=dg.__version__) as workspace:
        yield create_app_from_workspace_process_context(workspace, live_data_poll_rate=2000)
