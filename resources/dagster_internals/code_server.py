"""Dagster's code server, whose runs are forked from a process that is ready for them.

Left to itself, it starts Python anew for each run, which takes longer than one report's work.
The arguments are a module that the forking process imports, and then those of `dagster`.
"""

import multiprocessing
import sys
from contextlib import suppress
from multiprocessing import forkserver
from typing import Any


def _fork_runs(server_class: Any, preloaded: str) -> None:
    construct = server_class.__init__

    def with_forked_runs(self: Any, *arguments: Any, **named: Any) -> None:
        construct(self, *arguments, **named)
        assert self._mp_ctx.get_start_method() == "spawn"
        self._mp_ctx = multiprocessing.get_context("forkserver")

    forkserver.set_forkserver_preload(["dagster._grpc.impl", "dagster_postgres", preloaded])
    # It can't start where the temporary folder's path is too long for a socket.
    with suppress(OSError):
        forkserver.ensure_running()
        server_class.__init__ = with_forked_runs


if __name__ == "__main__":
    from dagster._cli import main
    from dagster._grpc.server import DagsterApiServer

    _fork_runs(DagsterApiServer, sys.argv.pop(1))
    main()  # type: ignore[no-untyped-call]
