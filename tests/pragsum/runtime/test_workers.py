import os
import signal
import time
from contextlib import suppress

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pragsum.errors import UnavailableError, UnreadableError
from pragsum.runtime import workers
from pragsum.runtime.workers import extended_timeout, heartbeat, map_isolated, map_on_idle_cores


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
    assert [child for child in psutil.Process().children() if child not in before] == []


def test_being_killed_from_outside_is_no_fault_of_the_input():
    outcomes = dict(map_isolated(behave, ["killed", "crash"]))
    assert [type(error) for error in outcomes.values()] == [UnavailableError, UnreadableError]


def test_a_caller_may_leave_its_children_to_the_system():
    before = signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    try:
        outcomes = dict(map_isolated(behave, ["fine", "crash"]))
    finally:
        signal.signal(signal.SIGCHLD, before)
    assert outcomes["fine"] == "fine"
    assert "crashed" in str(outcomes["crash"])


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
        with extended_timeout():
            time.sleep(1.5)
        return "done"

    assert list(map_isolated(plod, [0], silence_limit=1)) == [(0, "done")]


@pytest.fixture
def three_cores(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 3)


def in_parts(parts, work=behave):
    return map_on_idle_cores(work, parts, fewest=2)


@pytest.mark.parametrize(
    ("inputs", "parts", "processes"), [(1, 7, [3]), (1, 5, [2]), (1, 3, [1]), (4, 7, [1, 1, 1, 3])]
)
def test_only_the_last_inputs_parts_take_more_cores(three_cores, inputs, parts, processes):
    def work(parts):
        return in_parts(parts, lambda part: (part, os.getpid()))

    outcomes = map_isolated(work, [range(parts)] * inputs)
    for (_, done), count in zip(outcomes, processes, strict=True):
        assert [part for part, _ in done] == list(range(parts))
        assert len({pid for _, pid in done}) == count


def test_steps_are_taken_only_while_a_result_is_awaited():
    taken = []
    steps = [lambda: taken.append(time.sleep(0.01))] * 10_000
    assert list(map_isolated(str, [1], meanwhile=steps)) == [(1, "1")]
    assert 0 < len(taken) < len(steps)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (["fine", "refuse", "slip", "fine"], "refused"),
        (["fine", "crash", "fine", "fine"], "crashed"),
        (["crash", "fine", "fine", "fine"], "crashed"),
        (["fine", "hang", "fine", "fine"], "no progress"),
    ],
)
def test_a_bad_part_fails_its_input(three_cores, parts, cause):
    [(_, error)] = map_isolated(in_parts, [parts], silence_limit=1)
    assert cause in str(error)


def test_a_part_that_outgrows_its_memory_is_ended_while_the_others_are_at_work(three_cores):
    parts = ["hang", "hog", "fine", "fine"]
    [(_, error)] = map_isolated(in_parts, [parts], memory_limit=100_000_000, silence_limit=20)
    assert "memory" in str(error)


def test_a_crash_leaves_no_hung_part_behind(three_cores, tmp_path):
    def work(how):
        if how == "hang":
            (tmp_path / str(os.getpid())).touch()
        while not any(tmp_path.iterdir()):
            time.sleep(0.01)
        return behave(how)

    [(_, error)] = map_isolated(lambda parts: in_parts(parts, work), [["crash", "hang"] * 2])
    assert "crashed" in str(error)
    time.sleep(0.5)
    with suppress(psutil.NoSuchProcess):
        assert psutil.Process(int(next(tmp_path.iterdir()).name)).status() == psutil.STATUS_ZOMBIE


def test_a_slow_part_on_another_core_is_no_hang(three_cores):
    def plod(steps):
        for _ in range(steps):
            time.sleep(0.1)
            heartbeat()
        return steps

    [(_, done)] = map_isolated(lambda parts: in_parts(parts, plod), [[0, 8, 0, 8]], silence_limit=1)
    assert done == [0, 8, 0, 8]


def test_a_large_input_gets_more_time_and_memory_and_is_never_called_damaged(monkeypatch):
    monkeypatch.setattr(workers, "core_count", lambda: 1)

    def work(item):
        workers.allow_for_size(20_000_000 if item == "loads a file" else 0)
        _held = b"x" * 100_000_000
        time.sleep(1)
        return "done"

    done = map_isolated(
        work,
        ["loads a file", "x" * 20_000_000, "small"],
        silence_limit=0.3,
        memory_limit=50_000_000,
    )
    loaded, given, small = (str(outcome) for _, outcome in done)
    assert loaded == given == "done"
    assert "which is the limit" in small
    assert "damaged" not in small
