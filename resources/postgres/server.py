"""A home's private Postgres: on a socket only, and running only while some process uses it."""

import fcntl
import os
import secrets
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock
from psycopg import pq
from sqlalchemy import URL

from pragsum.errors import UnavailableError
from pragsum.runtime.atomic import replacing
from pragsum.runtime.programs import POSTGRES
from resources.postgres.errors import URL_VARIABLE, note_on_space
from resources.support.processes import socket_path, wait_until_gone

_USER = "pragsum"
_PORT = 5432
_PATIENCE_SECONDS = 600
_ORDERLY_STOP_SECONDS = 30
_QUICK_LOOKS, _PING_SECONDS = 8, 0.01
_LONGEST_LOG_BYTES = 2**20
_OPTIONS = {
    "listen_addresses": "''",
    "port": _PORT,
    # In the data folder, which only its owner can enter.
    "unix_socket_directories": ".",
    # A search among thousands of reports reads 100 MB of graphs. Only what is used takes memory.
    "shared_buffers": "512MB",
    "max_wal_size": "2GB",
    "default_toast_compression": "lz4",
    # An index build then needn't be written twice.
    "wal_level": "minimal",
    "max_wal_senders": 0,
    "jit": "off",
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",
}
# initdb wants a user with a name, and every system has "nobody".
_AS_ORDINARY_USER = ("unshare", "--user", "--map-user=65534", "--map-group=65534")


@dataclass(frozen=True)
class PrivateServer:
    state: Path

    @property
    def exists(self) -> bool:
        return self._data.exists()

    @property
    def _data(self) -> Path:
        return self.state / "postgres"

    @property
    def _log(self) -> Path:
        return self.state / "postgres.log"

    @contextmanager
    def running(self) -> Iterator[URL]:
        """Each user holds a shared lock, and the last one out stops the server."""
        control = FileLock(self.state / "postgres-control.lock")
        starting = None
        with (self.state / "postgres-users.lock").open("w") as users:
            try:
                with control:
                    fcntl.flock(users, fcntl.LOCK_SH)
                    with replacing(link := socket_path(self._data)) as draft:
                        draft.symlink_to(self._data)
                    self._trim_log()
                    starting = self._bring_up()
                socket = {"host": str(link), "port": str(_PORT)}
                yield URL.create("postgresql", _USER, database="postgres", query=socket)
            finally:
                if starting:
                    # So that no pg_ctl outlives a short use.
                    wait([starting])
                with control:
                    # Without letting go first, or a waiting backup would copy a running server.
                    with suppress(BlockingIOError):
                        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                        self._stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def _trim_log(self) -> None:
        with suppress(FileNotFoundError):
            if self._log.stat().st_size > _LONGEST_LOG_BYTES:
                self._log.write_bytes(self._log.read_bytes()[-_LONGEST_LOG_BYTES // 4 :])

    def _bring_up(self) -> Future[None] | None:
        """A server that a killed command left may be starting, recovering or stopping just now."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while self._postmaster():
            if self._answers():
                return None
            if self._is_stopping():
                self._stop_at_once()
            if time.monotonic() > deadline:
                raise UnavailableError(f"The home's Postgres won't answer. Its log is {self._log}.")
            time.sleep(0.1)
        return self._start()

    def _start(self) -> Future[None]:
        """pg_ctl looks only every tenth of a second, which is several times what a start takes."""
        starter = ThreadPoolExecutor(1)
        started = starter.submit(self._call, "pg_ctl", self._data, *self._prepare_start())
        starter.shutdown(wait=False)
        for _ in range(_QUICK_LOOKS):
            if wait([started], _PING_SECONDS).done:
                break
            if self._answers():
                return started
        started.result()
        return started

    def _postmaster(self) -> psutil.Process | None:
        # The recorded process may have died, or belong to the home that this one was copied from.
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            pid = int((self._data / "postmaster.pid").read_bytes().partition(b"\n")[0])
            process = psutil.Process(pid)
            if process.name() == "postgres" and self._data.samefile(process.cwd()):
                return process
        return None

    def _create(self) -> None:
        # Under a new name each time, as a killed command's initdb may still be at work.
        draft = self.state / f"postgres-new-{secrets.token_hex(4)}"
        locale = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin")
        access = (f"--username={_USER}", "--auth-local=trust", "--auth-host=reject")
        try:
            self._call("initdb", draft, *locale, "--builtin-locale=C.UTF-8", *access)
            draft.replace(self._data)
        finally:
            for left in self.state.glob("postgres-new-*"):
                shutil.rmtree(left, ignore_errors=True)

    def _prepare_start(self) -> list[str]:
        """Gives pg_ctl's arguments."""
        POSTGRES.ensure()
        if not self.exists:
            self._create()
        self._end_orphans()
        # A copy of the home may have lost the mode on which Postgres insists.
        self._data.chmod(0o700)
        options = " ".join(f"-c {name}={value}" for name, value in _OPTIONS.items())
        waiting = (f"--timeout={_PATIENCE_SECONDS}", f"--log={self._log.name}")
        return ["start", *waiting, "-o", options]

    def _end_orphans(self) -> None:
        """Clears what a killed server left: its lock files, once its workers have gone too."""
        if not (self._data / "postmaster.pid").exists():
            return
        orphans = [
            process
            for process in psutil.process_iter(["name", "cwd"])
            if process.info["name"] == "postgres" and process.info["cwd"] == str(self._data)
        ]
        for orphan in orphans:
            with suppress(psutil.NoSuchProcess):
                orphan.kill()
        wait_until_gone(orphans, 5)
        for name in ("postmaster.pid", f".s.PGSQL.{_PORT}.lock"):
            (self._data / name).unlink(missing_ok=True)

    def _stop(self) -> None:
        """What `pg_ctl stop` does, but that looks only every tenth of a second."""
        if postmaster := self._postmaster():
            if self._answers():
                _signal_and_wait(postmaster, signal.SIGINT, _ORDERLY_STOP_SECONDS)
            self._stop_at_once()
        socket_path(self._data).unlink(missing_ok=True)

    def _stop_at_once(self) -> None:
        """It loses nothing, and the next start recovers.

        Postgres never finishes an orderly stop that it is asked for while it recovers from a crash.
        """
        if postmaster := self._postmaster():
            _signal_and_wait(postmaster, signal.SIGQUIT, _PATIENCE_SECONDS)

    def _answers(self) -> bool:
        address = f"host={socket_path(self._data)} port={_PORT} user={_USER} dbname=postgres"
        return bool(pq.PGconn.ping(address.encode()) == pq.Ping.OK)

    def _is_stopping(self) -> bool:
        with suppress(FileNotFoundError):
            return b"stopping" in (self._data / "postmaster.pid").read_bytes().split()[-1:]
        return False

    def _call(self, program: str, data: Path, *arguments: str) -> None:
        # Postgres refuses to run as root.
        prefix = _AS_ORDINARY_USER if os.geteuid() == 0 else ()
        advice = f"Or name a server that has pgvector in {URL_VARIABLE}."
        if prefix and not shutil.which(prefix[0]):
            raise UnavailableError(f"Run pragsum as an ordinary user, or install unshare. {advice}")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("PG")}
        # The folder goes by a relative name, as pg_ctl hands it to a shell.
        command = [*prefix, POSTGRES.ensure() / "bin" / program, "-D", data.name, *arguments]
        result = subprocess.run(
            command,
            cwd=self.state,
            env=inherited | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if not result.returncode:
            return
        cause = " ".join(result.stderr.split())
        if cause.startswith("unshare"):
            fix = f" As root it needs user namespaces: run pragsum as an ordinary user. {advice}"
        else:
            fix = note_on_space(self.state) or f" Its log is {self._log}. {advice}"
        raise UnavailableError(f"The home's Postgres failed ({cause}).{fix}")


def _signal_and_wait(process: psutil.Process, number: signal.Signals, seconds: float) -> None:
    with suppress(psutil.NoSuchProcess):
        process.send_signal(number)
    wait_until_gone([process], seconds)
