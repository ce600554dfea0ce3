import os
import re

from pragsum.errors import UnreadableError
from resources.support import lone_work
from resources.support.lone_work import map_lone


def test_a_small_item_is_done_here_and_a_large_one_in_a_worker():
    [(_, small)], [(_, large)] = (map_lone(lambda _: os.getpid(), "a" * n) for n in (9, 10**7))
    assert small == os.getpid() != large


def test_a_fault_is_the_items_outcome():
    [(item, outcome)] = map_lone(lambda number: 1 / number, 0)
    assert (item, type(outcome)) == (0, UnreadableError)


def test_work_that_hangs_here_goes_to_a_worker(monkeypatch):
    monkeypatch.setattr(lone_work, "_LONGEST_CPU_SECONDS", 0.05)

    def work(parent):
        return re.fullmatch("(a+)+b", "a" * 60) if os.getpid() == parent else "in a worker"

    assert list(map_lone(work, os.getpid())) == [(os.getpid(), "in a worker")]
