"""The one registry of methods. A new method is a module here with `summarize`, and a line below."""

from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Literal

from pragsum.documents.model import Document
from pragsum.errors import UnreadableError, UsageError
from pragsum.profile import Profile
from pragsum.summary import Draft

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
    needs: Literal["ranker", "retrieval", "llm", "transformer"] | None = None
    is_baseline: bool = False
    # The tables of the settings in which its variants differ.
    tables: tuple[str, ...] = ()

    def load(self) -> ModuleType:
        return import_module(f"{__name__}.{self.name.replace('-', '_')}")

    def full_name(self, profile: Profile) -> str:
        """Two models or prompts never share one. The module's `variant` tells them apart."""
        return f"{self.name}:{self.load().variant(profile)}" if self.tables else self.name

    def __call__(self, document: Document, profile: Profile, words: int) -> Draft:
        made = self.load().summarize(document, profile, words)
        draft = made if isinstance(made, Draft) else Draft(made)
        if not draft.passages:
            raise UnreadableError(
                f"the method {self.name} found no text in it to draw on; check that it is a report"
            )
        return draft


METHODS = {
    method.name: method
    for method in (
        Method("ranked", "1", needs="ranker"),
        Method("prototype", "1", needs="retrieval"),
        Method("lead", "1", is_baseline=True),
        Method("abstractive", "1", needs="llm", tables=("abstractive", "llm")),
        *(
            Method(name, "1", needs="llm", is_baseline=True, tables=("abstractive", "llm"))
            for name in ("no-context", "long-prompt", "naive-rag", "self-rag")
        ),
    )
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise UsageError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
