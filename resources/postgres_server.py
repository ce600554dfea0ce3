"""A home's private Postgres: on a socket only, and running only while some process uses it."""

import fcntl
import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from filelock import FileLock
from sqlalchemy import URL

from pragsum.errors import UnavailableError
from pragsum.programs import POSTGRES
from resources.atomic import replacing
from resources.hashing import hash_bytes

_USER = "pragsum"
_PORT = 5432
_OPTIONS = {
    "listen_addresses": "''",
    "port": _PORT,
    # In the data folder, which only its owner can enter.
    "unix_socket_directories": ".",
    "shared_buffers": "128MB",
    "max_wal_size": "2GB",
    "default_toast_compression": "lz4",
    # An index build then needn't be written twice.
    "wal_level": "minimal",
    "max_wal_senders": 0,
    "jit": "off",
    # A killed run's index build stops soon, and lets the next run have the lock.
    "client_connection_check_interval": "2s",
    "log_checkpoints": "off",
    "log_min_error_statement": "panic",
}
# initdb wants a user with a name, and every system has "nobody".
_AS_ORDINARY_USER = ("unshare", "--user", "--map-user=65534", "--map-group=65534")


@dataclass(frozen=True)
class PrivateServer:
    state: Path

    @property
    def _data(self) -> Path:
        return self.state / "postgres"

    @property
    def _socket_link(self) -> Path:
        """A socket's path may be only about 100 bytes long, and a home's may be longer."""
        return Path(f"/tmp/pragsum-{os.geteuid()}") / hash_bytes(bytes(self._data))

    @contextmanager
    def running(self) -> Iterator[URL]:
        """Each user holds a shared lock, and the last one out stops the server."""
        control = FileLock(self.state / "postgres-control.lock")
        with (self.state / "postgres-users.lock").open("w") as users:
            try:
                with control:
                    fcntl.flock(users, fcntl.LOCK_SH)
                    self._link_socket()
                    if not self._is_running():
                        self._start()
                socket = {"host": str(self._socket_link), "port": str(_PORT)}
                yield URL.create("postgresql", _USER, database="postgres", query=socket)
            finally:
                with control, suppress(BlockingIOError):
                    fcntl.flock(users, fcntl.LOCK_UN)
                    fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self._stop()
                    fcntl.flock(users, fcntl.LOCK_UN)

    def _link_socket(self) -> None:
        folder = self._socket_link.parent
        folder.mkdir(mode=0o700, exist_ok=True)
        found = folder.lstat()
        if folder.is_symlink() or found.st_uid != os.geteuid() or found.st_mode & 0o077:
            raise UnavailableError(f"{folder} is open to other users. Remove it, and run again.")
        with replacing(self._socket_link) as draft:
            draft.symlink_to(self._data)

    def _is_running(self) -> bool:
        # The recorded process may have died, or belong to the home that this one was copied from.
        with suppress(FileNotFoundError, ValueError, psutil.Error):
            pid = int((self._data / "postmaster.pid").read_bytes().partition(b"\n")[0])
            process = psutil.Process(pid)
            return process.name() == "postgres" and self._data.samefile(process.cwd())
        return False

    def _start(self) -> None:
        if not self._data.exists():
            with replacing(self._data) as draft:
                locale = ("--encoding=UTF8", "--locale=C", "--locale-provider=builtin")
                access = (f"--username={_USER}", "--auth-local=trust", "--auth-host=reject")
                self._call("initdb", draft, *locale, "--builtin-locale=C.UTF-8", *access)
        self._end_orphans()
        # A copy of the home may have lost the mode on which Postgres insists.
        self._data.chmod(0o700)
        options = " ".join(f"-c {name}={value}" for name, value in _OPTIONS.items())
        log = "--log=postgres.log"
        self._call("pg_ctl", self._data, "start", "--timeout=600", log, "-o", options)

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
        psutil.wait_procs(orphans, timeout=5)
        for name in ("postmaster.pid", f".s.PGSQL.{_PORT}.lock"):
            (self._data / name).unlink(missing_ok=True)

    def _stop(self) -> None:
        if self._is_running():
            self._call("pg_ctl", self._data, "stop", "--mode=fast", "--timeout=600")
        self._socket_link.unlink(missing_ok=True)

    def _call(self, program: str, data: Path, *arguments: str) -> None:
        # Postgres refuses to run as root.
        prefix = _AS_ORDINARY_USER if os.geteuid() == 0 else ()
        advice = "Or name a server that has pgvector in PRAGSUM_DATABASE_URL."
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
            fix = "As root it needs user namespaces: run pragsum as an ordinary user."
        else:
            fix = f"Its log is {self.state / 'postgres.log'}."
        raise UnavailableError(f"The home's Postgres failed ({cause}). {fix} {advice}")
