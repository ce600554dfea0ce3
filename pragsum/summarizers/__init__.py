"""The one registry of methods. A new method is a module here with `summarize`, and a line below."""

from dataclasses import dataclass, replace
from importlib import import_module
from types import ModuleType
from typing import Literal

from pragsum.documents.model import Document
from pragsum.errors import UnreadableError, UsageError
from pragsum.presets import DEFAULT_PRESET as DEFAULT_PRESET
from pragsum.profile import Profile
from pragsum.summarizers.length_limits import enforce_length, whole_source
from pragsum.summary import Draft
from pragsum.text.words import count_words


@dataclass(frozen=True)
class Method:
    name: str
    # Raise it when the method's output changes, and homes make their summaries anew.
    code_version: str
    needs: Literal["ranker", "retrieval", "llm", "transformer"] | None = None
    is_baseline: bool = False
    # The tables of the settings in which its variants differ.
    tables: tuple[str, ...] = ()
    # An LLM's prompts, besides the two that every such method uses.
    prompts: tuple[str, ...] = ()

    def load(self) -> ModuleType:
        return import_module(f"{__name__}.{self.name.replace('-', '_')}")

    def full_name(self, profile: Profile) -> str:
        """The name with a suffix that differs for each model, prompt and option."""
        if self.needs == "llm":
            from pragsum.llm.method_names import variant_name

            return (
                f"{self.name}:{variant_name(profile, self.prompts, selects=not self.is_baseline)}"
            )
        return f"{self.name}:{self.load().variant(profile)}" if self.tables else self.name

    def __call__(self, document: Document, profile: Profile, words: int | None = None) -> Draft:
        """`words` is the user's own limit, which `Preset.check_words` has passed.

        The module is given the words to aim at, and in `profile.preset` the rule for this source.
        """
        source_words = count_words(document.text) if profile.preset.length.depends_on_source else 0
        preset = profile.preset.for_source(source_words, words)
        if 0 < source_words <= preset.length.min_words:
            return enforce_length(whole_source(document), document, preset.length)
        aim = preset.length.aim_words
        made = self.load().summarize(document, replace(profile, preset=preset), aim)
        draft = made if isinstance(made, Draft) else Draft(made)
        if not draft.passages:
            kind = "is a report" if preset.is_report else "has prose"
            raise UnreadableError(
                f"the method {self.name} found no text in it to draw on; check that it {kind}"
            )
        return enforce_length(draft, document, preset.length)


_LLM_TABLES = ("abstractive", "llm")
METHODS = {
    method.name: method
    for method in (
        Method("ranked", "3", needs="ranker"),
        Method("prototype", "1", needs="retrieval"),
        Method("lead", "1", is_baseline=True),
        Method("gist", "1"),
        Method("opening", "1"),
        Method("paper", "1"),
        Method("sections", "1"),
        Method("outcome", "1"),
        Method("lexrank", "1"),
        Method("seq2seq", "1", needs="transformer", tables=("seq2seq",)),
        Method("abstractive", "3", needs="llm", tables=_LLM_TABLES, prompts=("rewrite",)),
        *(
            Method(name, "2", needs="llm", is_baseline=True, tables=_LLM_TABLES, prompts=prompts)
            for name, prompts in (
                ("no-context", ()),
                ("long-prompt", ()),
                ("naive-rag", ("query",)),
                ("self-rag", ("query", "relevance", "critique", "revise")),
            )
        ),
    )
}


def find_method(name: str) -> Method:
    if name not in METHODS:
        raise UsageError(f"There is no method {name!r}. Choose from: {', '.join(METHODS)}.")
    return METHODS[name]
