import os
import signal
import time
from contextlib import closing

import psutil
import pytest

from pragsum.citations import page_worker
from pragsum.citations.page_printer import PagePrinter
from pragsum.citations.page_worker import PageOrder
from pragsum.corpus.sample import SAMPLE_PDFS
from pragsum.errors import UnreadableError

DATA = (SAMPLE_PDFS / "tarnwell_cycles_2024.pdf").read_bytes()
FAULTS = {
    "crashed": lambda *_: os.kill(os.getpid(), signal.SIGTERM),
    "no progress": lambda *_: time.sleep(60),
}


@pytest.mark.parametrize("said", FAULTS)
def test_a_page_that_ends_or_hangs_its_fork_fails_alone(monkeypatch, said):
    monkeypatch.setattr(page_worker, "draw_page", FAULTS[said])
    monkeypatch.setattr(page_worker, "_SECONDS_TO_DRAW", 2)
    assert said in str(page_worker.draw_isolated(PageOrder(DATA, {1: []})))


def test_the_printer_outlives_a_bad_file_and_its_own_worker_and_leaves_no_process():
    before = set(psutil.Process().children())
    with closing(PagePrinter()) as printer:
        with pytest.raises(UnreadableError, match="truncated"):
            printer.print_pages(PageOrder(DATA[:3000], {1: []}))
        [worker] = set(psutil.Process().children()) - before
        worker.kill()
        os.waitid(os.P_PID, worker.pid, os.WEXITED | os.WNOWAIT)
        [last] = printer.print_pages(PageOrder(DATA, {99: ["Dividends paid"]}))
    assert (last.number, last.count, len(last.boxes)) == (7, 7, 1)
    assert last.picture.jpeg.startswith(b"\xff\xd8")
    assert set(psutil.Process().children()) == before
