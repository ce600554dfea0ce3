"""Real servers on loopback, and waiting for them."""

import os
import re
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

import psutil
import pytest

from pragsum.runtime.programs import Program
from tests.support.homes import PRAGSUM

VALKEY = Program("Valkey", "valkey", ("valkey-server",))
PATIENCE_SECONDS = 240
# A schedule in place of the sensor, which leaves new files alone for now.
NOT_WATCHING = 'watch.cron = "17 3 28 2 *"\n'


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := condition():
                return found
        time.sleep(0.1)
    pytest.fail("waited in vain")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@contextmanager
def started(command, log):
    """A process in a group of its own, of which nothing is left afterwards."""
    with log.open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True)
    try:
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(60)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def redis_server(folder, password):
    port = free_port()
    command = [VALKEY.ensure() / "bin" / "valkey-server", "--bind", "127.0.0.1", "--save", ""]
    command += ["--port", str(port), "--requirepass", password, "--dir", folder]
    with started(command, folder / "redis.log"):
        wait_until(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        yield f"redis://:{password}@127.0.0.1:{port}/0"


@contextmanager
def serving(home):
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = [PRAGSUM, "serve", "--home", home.root, "--port", str(port)]
    with started(command, log := home.root.parent / "serve.log") as server:
        link = wait_until(lambda: re.search(r"http://\S+", log.read_text()))[0]
        assert urllib.request.urlopen(link, timeout=PATIENCE_SECONDS).status == 200
        yield url, link, psutil.Process(server.pid)
