"""A method as a user names it, with any options: `abstractive:style=letter,shots=3`."""

from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING

from pragsum.errors import UsageError
from pragsum.presets import Preset
from pragsum.profile import Profile
from pragsum.summarizers import METHODS, Method, find_method

if TYPE_CHECKING:
    from pragsum.settings import Settings


@dataclass(frozen=True)
class Variant:
    # The name that its summaries have.
    name: str
    method: Method
    # With the options among its settings.
    profile: Profile

    @property
    def is_costly(self) -> bool:
        return self.method.needs in ("llm", "transformer")

    @property
    def threads(self) -> int:
        """How many reports it can work on at once in one process."""
        return self.profile.settings.llm.concurrency if self.method.needs == "llm" else 1

    def load(self) -> bool:
        """Loads the models that forked workers can share, and says whether that is all of them."""
        # Imported here, so that it loads while a worker is already reading the file.
        import_module("pragsum.summarizers.findings")
        self.method.load()
        if self.method.needs == "ranker":
            import_module("pragsum.topics.network").load_network()
            return self.profile.ranker is not None
        if self.method.needs == "retrieval":
            return self.profile.embedder.is_static
        return self.method.needs is None


def find_variant(named: str, profile: Profile) -> Variant:
    name, _, options = named.partition(":")
    method = find_method(name.strip())
    # A fresh cache of prompts, so that the name and the requests use the same texts.
    profile = replace(profile, prompts={})
    for option in filter(str.strip, options.split(",")):
        key, _, value = map(str.strip, option.partition("="))
        settings = profile.settings.with_option(method.name, method.tables, key, value)
        profile = replace(profile, given_settings=settings)
    return Variant(method.full_name(profile), method, profile)


def default_method(preset: Preset, profile: Profile) -> str:
    """The preset's method, or for reports the one in the home's settings."""
    for named in (preset.method, *preset.compared_with):
        try:
            find_method(named.partition(":")[0])
        except UsageError as error:
            raise UsageError(f"The preset {preset.name} can't be used. {error}") from None
    if preset.is_report and profile.home:
        return chosen_method(profile.settings)
    return preset.method


def chosen_method(settings: "Settings") -> str:
    """The method of the summary files. It may not be a baseline."""
    named = settings.summaries.method
    allowed = [method.name for method in METHODS.values() if not method.is_baseline]
    if named.partition(":")[0] not in allowed:
        raise UsageError(f"summaries.method should be one of: {', '.join(allowed)}, not {named!r}.")
    return named


def default_words(preset: Preset, profile: Profile) -> int | None:
    """None leaves the length to the preset."""
    return profile.settings.summaries.words if preset.is_report and profile.home else None
