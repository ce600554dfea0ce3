"""Files in, summaries out, with no database. The command line's `summarize` is this too."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from os import PathLike
from pathlib import Path

# Before any fork, or a worker and this process would each import it.
import numpy  # noqa: F401

from pragsum.documents.model import Document
from pragsum.documents.reading import read_document
from pragsum.errors import PragsumError, UsageError
from pragsum.paths import expand_user
from pragsum.profile import Profile
from pragsum.summarizers import (
    DEFAULT_METHOD,
    DEFAULT_PRESET,
    DEFAULT_WORDS,
    FEWEST_WORDS,
    MOST_WORDS,
    Method,
    find_method,
)
from pragsum.summary import Summary
from pragsum.workers import map_here, map_isolated

AnyPath = str | PathLike[str]


def summarize(
    path: AnyPath,
    *,
    method: str | None = None,
    preset: str = DEFAULT_PRESET,
    words: int | None = None,
    home: AnyPath | None = None,
) -> Summary:
    """Summarizes one report, or raises a `PragsumError` that says why it can't.

    With `home`, the models are that home's, and so are the defaults for `method` and `words`.
    """
    [(_, outcome)] = summarize_many([path], method=method, preset=preset, words=words, home=home)
    if isinstance(outcome, PragsumError):
        raise type(outcome)(f"{path}: {outcome}")
    return outcome


def summarize_many(
    paths: Iterable[AnyPath],
    *,
    method: str | None = None,
    preset: str = DEFAULT_PRESET,
    words: int | None = None,
    home: AnyPath | None = None,
) -> Iterator[tuple[Path, Summary | PragsumError]]:
    """Summarizes files on all cores, and yields each, in order, with its summary or its error."""
    if preset != DEFAULT_PRESET:
        raise UsageError(f"There is no preset {preset!r}. Choose from: {DEFAULT_PRESET}.")
    profile, default_method, default_words = _defaults(home)
    chosen = find_method(default_method if method is None else method)
    limit = default_words if words is None else words
    if not FEWEST_WORDS <= limit <= MOST_WORDS:
        raise UsageError(f"words should be from {FEWEST_WORDS} to {MOST_WORDS}, not {limit}.")
    files = [Path(path) for path in paths]

    def summarize_here(document: Document | PragsumError) -> Summary | PragsumError:
        if isinstance(document, PragsumError):
            return document
        return summarize_document(document, profile, chosen, limit)

    if len(files) > 1 and _load_models(chosen, profile):
        return map_isolated(lambda path: summarize_here(read_document(path)), files)
    # Only reading can crash. Models that stay in this process are warm for the next call.
    documents = map_isolated(read_document, files, meanwhile=lambda: _load_models(chosen, profile))
    summaries = map_here(lambda read: summarize_here(read[1]), documents)
    return ((path, outcome) for (path, _), outcome in summaries)


def summarize_document(document: Document, profile: Profile, method: Method, words: int) -> Summary:
    from pragsum.findings import find_findings

    draft = method(document, profile, words)
    return find_findings(document).summary(method.name, document, draft)


def _defaults(home: AnyPath | None) -> tuple[Profile, str, int]:
    if home is None:
        return Profile(), DEFAULT_METHOD, DEFAULT_WORDS
    from pragsum.settings import SETTINGS_FILE, load_settings

    folder = expand_user(home).resolve()
    if not (folder / SETTINGS_FILE).is_file():
        raise UsageError(
            f"{home} is not a home: it has no {SETTINGS_FILE}. `pragsum run` makes one."
        )
    settings = load_settings(folder)
    return Profile.of_home(folder, settings), settings.summaries.method, settings.summaries.words


def _load_models(method: Method, profile: Profile) -> bool:
    """Loads what the method needs, and says whether forked workers can share it."""
    # Not at the top, so that a single file is being read meanwhile.
    import_module("pragsum.findings")
    method.load()
    if method.needs == "ranker":
        return profile.ranker is not None
    return method.needs is None or profile.embedder.is_static
