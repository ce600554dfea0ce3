"""Presets: what a summary is for, and how long it may be. Each is a TOML file."""

import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from pragsum.errors import UsageError
from pragsum.presets.length import UNLIMITED, Length
from pragsum.runtime.paths import expand_user

DEFAULT_PRESET = "report"
# In a home: its users' own presets.
PRESETS_FOLDER = "presets"
# What `words` may be for a report, where it replaces the limit.
FEWEST_WORDS = 50
MOST_WORDS = 5000
_BUILT_IN = Path(__file__).parent


@dataclass(frozen=True)
class Preset:
    name: str
    # For a prompt: what the summary must do, and in what manner.
    purpose: str
    style: str = "Plain, factual prose."
    # Its default method, and the others that a home compares with it.
    method: str = "gist"
    compared_with: tuple[str, ...] = ("lexrank", "lead")
    length: Length = Length()  # noqa: RUF009

    @property
    def is_report(self) -> bool:
        return self.name == DEFAULT_PRESET

    def check_words(self, words: int | None) -> None:
        """A report's limit can be moved. Any other preset's can only be lowered."""
        fewest, most = FEWEST_WORDS, MOST_WORDS
        if not self.is_report:
            fewest, most = max(1, self.length.min_words), self.length.max_words
        if words is None or fewest <= words <= most:
            return
        allowed = f"at least {fewest}" if most == UNLIMITED else f"from {fewest} to {most}"
        why = f" The preset {self.name} is {self.length}; choose another, or write your own."
        raise UsageError(f"words should be {allowed}, not {words}.{'' if self.is_report else why}")

    def for_source(self, source_words: int, words: int | None) -> "Preset":
        length = self.length
        if self.is_report and words:
            length = replace(length, max_words=words)
        return replace(self, length=length.for_source(source_words, words))


def load_preset(name: str, home: Path | None = None) -> Preset:
    """By its name, among the home's own and then the built-in ones, or by its file's path."""
    if name.lower().endswith(".toml"):
        given = expand_user(name)
        path = home / given if home and not given.exists() else given
    elif (found := preset_files(home).get(name.strip().lower())) is None:
        raise UsageError(
            f"There is no preset {name!r}. Choose from: {', '.join(preset_files(home))}. "
            f"Or give the path of a .toml file, or put one in a home's {PRESETS_FOLDER} folder."
        )
    else:
        path = found
    if path.parent == _BUILT_IN:
        return _built_in(path)
    from pragsum.presets.own import read_own_preset

    return read_own_preset(path)


def preset_files(home: Path | None = None) -> dict[str, Path]:
    folders = [_BUILT_IN, home / PRESETS_FOLDER] if home else [_BUILT_IN]
    return {
        path.stem.lower(): path
        for folder in folders
        for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]"))
    }


@cache
def _built_in(path: Path) -> Preset:
    data = tomllib.loads(path.read_text("utf-8"))
    data |= {"compared_with": tuple(data["compared_with"]), "length": Length(**data["length"])}
    return Preset(path.stem, **data)
