"""The three processes of `serve`: Dagster's code server, its daemon, and our web server.

`dagster dev` would end as a whole when one of them dies, and import the code anew each minute.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from orchestration.instance import dagster_folder
from pragsum.runtime.atomic import write_text
from resources.dagster_internals.runs import LOCATION
from resources.home.layout import Home
from resources.support.processes import die_with_parent, socket_path, wait_until_gone

_GRACE_SECONDS = 30
# One that keeps dying is started less and less often, down to once in this time.
_LONGEST_BACKOFF_SECONDS = 300
_LONGEST_START_SECONDS = 600


@dataclass(frozen=True)
class Listener:
    """The web server's socket. It stays open across restarts, so nobody else can take its port."""

    descriptor: int
    # The names that it answers to, beside this machine's own.
    allowed_hosts: Sequence[str]


@dataclass
class Service:
    title: str
    # Python's.
    arguments: Sequence[object]
    folder: Path
    # Where it listens once it is ready, if others must wait for that.
    socket: Path | None = None
    inherited_descriptors: Sequence[int] = ()
    process: subprocess.Popen[bytes] | None = None
    started_at: float = 0.0
    # The seconds between one start and the next.
    backoff: float = 0.0

    @property
    def is_up(self) -> bool:
        return self.process is not None and self.process.poll() is None

    @property
    def is_ready(self) -> bool:
        return self.is_up and (self.socket is None or self.socket.exists())

    @property
    def age(self) -> float:
        return time.monotonic() - self.started_at

    def keep_up(self) -> None:
        if self.process and not self.is_ready and self.age > _LONGEST_START_SECONDS:
            self.process.kill()
        if self.is_up or (self.process and self.age < self.backoff):
            return
        if self.process:
            print(f"pragsum: {self.title} died. Starting it again.", file=sys.stderr)
            has_lasted = self.age > 2 * _LONGEST_BACKOFF_SECONDS
            self.backoff = 0 if has_lasted else min(2 * self.backoff + 5, _LONGEST_BACKOFF_SECONDS)
        if self.socket:
            self.socket.unlink(missing_ok=True)
        self.started_at = time.monotonic()
        self.process = subprocess.Popen(
            [sys.executable, *map(str, self.arguments)],
            cwd=self.folder,
            env=os.environ | {"PYTHONWARNINGS": "ignore"},
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            pass_fds=self.inherited_descriptors,
            # Ctrl-C then reaches only this process, which stops the services in order.
            start_new_session=True,
            preexec_fn=die_with_parent,
        )


def stop(*services: Service) -> None:
    """Interrupts each, with all that it started, and kills whatever is slow to end."""
    family: list[psutil.Process] = []
    for service in services:
        if service.process and service.is_up:
            with suppress(psutil.NoSuchProcess, ProcessLookupError):
                leader = psutil.Process(service.process.pid)
                family += [leader, *leader.children(recursive=True)]
                os.killpg(leader.pid, signal.SIGINT)
    wait_until_gone(family, _GRACE_SECONDS)
    for process in family:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    for service in services:
        if service.process:
            service.process.wait()
        if service.socket:
            service.socket.unlink(missing_ok=True)
        service.process, service.backoff = None, 0


@dataclass(frozen=True)
class Services:
    code: Service
    daemon: Service
    web: Service

    @classmethod
    def of(cls, home: Home, listener: Listener) -> "Services":
        folder = dagster_folder(home)
        socket, workspace = socket_path(folder), folder / "workspace.yaml"
        server = {"socket": str(socket), "location_name": LOCATION}
        write_text(workspace, json.dumps({"load_from": [{"grpc_server": server}]}))
        code = ["-m", "resources.dagster_internals.code_server", "orchestration.serving.warm_up"]
        code += ["api", "grpc", "--module-name=orchestration.definitions"]
        code += [f"--socket={socket}", f"--location-name={LOCATION}", "--log-level=warning"]
        daemon = ["-m", "orchestration.serving.daemon", "run", f"--workspace={workspace}"]
        daemon += ["--log-level=warning"]
        web = ["-m", "orchestration.serving.web_server", listener.descriptor, workspace]
        web += listener.allowed_hosts
        return cls(
            Service("Dagster's code server", code, folder, socket),
            Service("Dagster's daemon", daemon, folder),
            Service("The web server", web, folder, inherited_descriptors=[listener.descriptor]),
        )

    def keep_up(self) -> None:
        self.code.keep_up()
        if self.code.is_ready:
            self.daemon.keep_up()
            self.web.keep_up()
