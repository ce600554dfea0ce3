"""Has pages drawn by other processes, for any number of a server's threads."""

import subprocess
import sys
from multiprocessing import Pipe
from queue import LifoQueue

from pragsum.citations import page_worker
from pragsum.citations.page_worker import PageOrder
from pragsum.citations.pdf_pages import PrintedPage
from pragsum.errors import PragsumError, UnavailableError

# Enough that a scan being read by OCR holds up no other page. More clicks wait their turn.
_MOST_WORKERS = 4


class _Worker:
    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        with theirs:
            command = [sys.executable, "-P", "-m", page_worker.__name__, str(theirs.fileno())]
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
            )

    def close(self) -> None:
        self.pipe.close()
        self.process.wait()


class PagePrinter:
    def __init__(self) -> None:
        # None is a worker that has not been needed yet.
        self._idle: LifoQueue[_Worker | None] = LifoQueue()
        for _ in range(_MOST_WORKERS):
            self._idle.put(None)

    def warm_up(self) -> None:
        if not any(self._idle.queue) and self._idle.qsize() == _MOST_WORKERS:
            self._idle.put(self._take())

    def print_pages(self, order: PageOrder) -> list[PrintedPage]:
        worker = self._take()
        try:
            worker.pipe.send(tuple(order))
            outcome: list[PrintedPage] | PragsumError = worker.pipe.recv()
        except (EOFError, OSError):
            worker.close()
            outcome = UnavailableError("the process that draws pages was killed; try again")
        finally:
            self._idle.put(worker)
        if isinstance(outcome, PragsumError):
            raise outcome
        return outcome

    def close(self) -> None:
        for worker in filter(None, self._idle.queue):
            worker.close()

    def _take(self) -> _Worker:
        worker = self._idle.get()
        try:
            return worker if worker and worker.process.poll() is None else _Worker()
        except OSError as error:
            self._idle.put(None)
            raise UnavailableError(f"no process can be started: {error.strerror}") from None
