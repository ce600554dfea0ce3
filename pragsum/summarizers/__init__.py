"""The one registry of methods. A new method is a module here with `summarize`, and a line below."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Literal

from pragsum.documents.model import Document
from pragsum.errors import UnreadableError, UsageError
from pragsum.profile import Profile
from pragsum.summary import Passage

DEFAULT_METHOD = "ranked"
DEFAULT_PRESET = "report"
DEFAULT_WORDS = 1000
FEWEST_WORDS = 50
MOST_WORDS = 5000


@dataclass(frozen=True)
class Method:
    name: str
    # Raise it when the method's output changes, and homes make their summaries anew.
    code_version: str
    needs: Literal["ranker", "retrieval"] | None = None
    is_baseline: bool = False

    def load(self) -> ModuleType:
        return import_module(f"{__name__}.{self.name}")

    def __call__(self, document: Document, profile: Profile, words: int) -> tuple[Passage, ...]:
        passages: tuple[Passage, ...] = self.load().summarize(document, profile, words)
        if not passages:
            raise UnreadableError(
                f"the method {self.name} found no text in it to draw on; check that it is a report"
            )
        return passages


METHODS = {
    method.name: method
    for method in (
        Method("ranked", "1", needs="ranker"),
        Method("prototype", "1", needs="retrieval"),
        Method("lead", "1", is_baseline=True),
    )
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise UsageError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
