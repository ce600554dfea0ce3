import os
import signal
import time

import psutil
from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum.errors import UnavailableError, UnreadableError
from pragsum.workers import heartbeat, map_isolated, slow_by_nature


def behave(how):
    if how == "crash":
        os.kill(os.getpid(), signal.SIGTERM)
    elif how == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    elif how == "hang":
        time.sleep(600)
    elif how == "hog":
        _held = b"x" * 300_000_000
        time.sleep(600)
    elif how == "refuse":
        raise UnreadableError("refused")
    elif how == "slip":
        raise KeyError("slip")
    return how


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["fine", "crash", "refuse", "slip"]), max_size=8))
def test_each_input_fails_alone_and_the_order_is_kept(items):
    before = psutil.Process().children()
    outcomes = list(map_isolated(behave, items))
    assert [item for item, _ in outcomes] == items
    expected = {"fine": "fine", "crash": "crashed", "refuse": "refused", "slip": "KeyError"}
    assert all(expected[item] in str(outcome) for item, outcome in outcomes)
    assert psutil.Process().children() == before


def test_being_killed_from_outside_is_no_fault_of_the_input():
    outcomes = dict(map_isolated(behave, ["killed", "crash"]))
    assert [type(error) for error in outcomes.values()] == [UnavailableError, UnreadableError]


def test_a_hang_is_ended():
    [(_, hung)] = map_isolated(behave, ["hang"], silence_limit=0.3)
    assert "no progress" in str(hung)


def test_a_worker_that_outgrows_its_memory_is_ended():
    [(_, hog)] = map_isolated(behave, ["hog"], memory_limit=100_000_000)
    assert "memory" in str(hog)


def test_slow_work_that_says_so_is_left_alone():
    def plod(_):
        for _ in range(8):
            time.sleep(0.2)
            heartbeat()
        with slow_by_nature():
            time.sleep(1.5)
        return "done"

    assert list(map_isolated(plod, [0], silence_limit=1)) == [(0, "done")]
