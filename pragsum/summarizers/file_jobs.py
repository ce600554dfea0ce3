"""Reads files in workers, and makes something of each document: a summary, say, or a brief."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

# Before any fork, or a worker and this process would each import it.
import numpy  # noqa: F401

from pragsum.documents.model import Document
from pragsum.documents.reading import read_entries
from pragsum.errors import PragsumError, UsageError
from pragsum.llm.runs import counted_under
from pragsum.runtime.workers import heartbeat, map_here, map_isolated

Made = TypeVar("Made")


@dataclass(frozen=True)
class Source:
    """A file, or one of its documents. A key may be a URL, which a path would not keep."""

    path: Path
    key: str | None = None

    @property
    def name(self) -> str:
        return self.path.name + self._fragment

    @property
    def _fragment(self) -> str:
        return "" if self.key is None else f"#{self.key}"

    def __str__(self) -> str:
        return f"{self.path}{self._fragment}"


Outcome = tuple[Source, Made | PragsumError]
Read = Outcome[Document]
_rehearsed: set[type] = set()


class FileJob(ABC, Generic[Made]):
    @abstractmethod
    def make(self, document: Document) -> Made: ...

    @abstractmethod
    def load(self) -> bool:
        """Loads the models that forked workers can share, and says whether that is all of them."""

    @property
    @abstractmethod
    def home(self) -> Path | None:
        """The home whose readings spare reading a file again."""

    @property
    def as_report(self) -> bool:
        return True

    @property
    def threads(self) -> int:
        return 1

    def of_file(self, path: Path, advice: str) -> Made:
        """Raises the file's error. `advice` is for a file of several documents."""
        read = list(self.read([path]))
        if len(read) != 1:
            raise UsageError(f"{path} holds {len(read):,} documents: {advice}.")
        [(_, outcome)] = self._under_one_budget(read)
        if isinstance(outcome, PragsumError):
            raise type(outcome)(f"{path}: {outcome}")
        return outcome

    def of_files(self, files: list[Path]) -> Iterator[Outcome[Made]]:
        if len(files) != 1:
            return self._by_file(files) if self.load() else self._under_one_budget(self.read(files))
        read = list(self.read(files))
        can_fork = len(read) > 1 and self.load()
        return self._by_document(read) if can_fork else self._under_one_budget(read)

    def read(self, files: list[Path]) -> Iterator[Read]:
        """In workers, as only reading can crash. Models loaded here stay warm for later calls."""
        for path, read in map_isolated(self._read, files, meanwhile=[self.load, self._rehearse]):
            yield from _or_its_failure(path, read)

    def make_here(self, read: Iterable[Read]) -> Iterator[Outcome[Made]]:
        outcomes = map_here(self._make, read, threads=self.threads)
        return ((source, outcome) for (source, _), outcome in outcomes)

    def _rehearse(self) -> None:
        """A first report pays for compiling many patterns. A tiny one does, while we wait."""
        if self.as_report and type(self) not in _rehearsed and self.load():
            from pragsum.summarizers.rehearsal import tiny_report

            _rehearsed.add(type(self))
            list(map_here(self.make, [tiny_report()]))

    def _read(self, path: Path) -> list[Read]:
        entries = read_entries(path, as_report=self.as_report, home=self.home)
        return [(Source(path, entry.key), entry.document) for entry in entries]

    def _under_one_budget(self, read: Iterable[Read]) -> Iterator[Outcome[Made]]:
        with counted_under(None):
            yield from self.make_here(read)

    def _by_file(self, files: list[Path]) -> Iterator[Outcome[Made]]:
        done = map_isolated(lambda path: list(self.make_here(self._read(path))), files)
        for path, outcomes in done:
            yield from _or_its_failure(path, outcomes)

    def _by_document(self, read: list[Read]) -> Iterator[Outcome[Made]]:
        done = map_isolated(lambda place: self._make(read[place]), range(len(read)))
        return ((read[place][0], outcome) for place, outcome in done)

    def _make(self, read: Read) -> Made | PragsumError:
        heartbeat()
        document = read[1]
        return document if isinstance(document, PragsumError) else self.make(document)


def _or_its_failure(
    path: Path, documents: list[Outcome[Made]] | PragsumError
) -> list[Outcome[Made]]:
    """A file that failed as a whole stands for its documents."""
    return [(Source(path), documents)] if isinstance(documents, PragsumError) else documents
