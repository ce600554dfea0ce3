import multiprocessing
import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr
from functools import partial

import psutil
import pytest

from pragsum import standby
from pragsum.errors import UnreadableError
from pragsum.standby import call_isolated
from tests.support.servers import wait_until


@pytest.fixture(autouse=True)
def a_shift_of_its_own(monkeypatch, request):
    monkeypatch.setenv("SHIFT", request.node.name)


def test_a_worker_serves_the_next_call_and_is_gone_in_time(monkeypatch):
    monkeypatch.setattr(standby, "LIFE_SECONDS", 4.0)
    worker = call_isolated(os.getpid)
    assert call_isolated(os.getpid) == worker != os.getpid()
    wait_until(lambda: not psutil.pid_exists(worker))
    assert call_isolated(os.getpid) != worker


def test_a_crash_fails_its_own_call_alone():
    crashed = call_isolated(partial(signal.raise_signal, signal.SIGTERM))
    assert isinstance(crashed, UnreadableError)
    os.kill(worker := call_isolated(os.getpid), signal.SIGKILL)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    assert call_isolated(partial(abs, -1)) == 1


def test_a_call_sees_the_present_folder_environment_and_error_stream(tmp_path, monkeypatch):
    call_isolated(os.getpid)
    monkeypatch.chdir(tmp_path)
    assert call_isolated(os.getcwd) == str(tmp_path)
    monkeypatch.setenv("COLOR", "teal")
    assert call_isolated(partial(os.getenv, "COLOR")) == "teal"
    with (tmp_path / "log").open("w") as log, redirect_stderr(log):
        call_isolated(partial(exec, "import sys; print('said', file=sys.stderr, flush=True)"))
    assert (tmp_path / "log").read_text() == "said\n"


def test_a_connection_ends_when_the_caller_closes_it():
    ours, theirs = socket.socketpair()
    with theirs:
        with ours:
            call_isolated(os.getpid)
        theirs.settimeout(1)
        assert theirs.recv(1) == b""


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda number: call_isolated(partial(abs, -number)), range(40))
    assert list(answers) == list(range(40))


def test_a_fork_of_the_caller_leaves_the_callers_worker_alone():
    worker = call_isolated(os.getpid)
    fork = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(call_isolated(os.getppid) != os.getpid())
    )
    fork.start()
    fork.join()
    assert fork.exitcode == 0
    assert call_isolated(os.getpid) == worker
