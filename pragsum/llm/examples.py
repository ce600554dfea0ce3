"""Example summaries for few-shot prompts: the references nearest the K-means centers."""

import json
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from pragsum.llm.private_files import state_folder, write_private
from pragsum.profile import Profile
from pragsum.runtime.paths import report_cache
from pragsum.text.sentences import split_sentences

if TYPE_CHECKING:
    from pragsum.retrieval.embedders import Embedder

BLANK = "[#]"
_MOST_WORDS = 400
_FIGURE = re.compile(r"\d+(?:[.,'’]\d+)*")


@dataclass(frozen=True, slots=True)
class Reference:
    report_id: str
    preset: str
    language: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Example:
    """A few-shot example. Its text is in its report's cache, and is removed with the report."""

    shots: int
    report_id: str
    preset: str
    language: str | None
    digest: str

    def file(self, home: Path) -> Path:
        return report_cache(home, self.report_id) / "llm" / f"example-{self.digest}.txt"


def nearest_the_centers(texts: Sequence[str], count: int, embedder: "Embedder") -> list[int]:
    import numpy as np
    from scipy.cluster.vq import kmeans2

    if len(texts) <= count:
        return list(range(len(texts)))
    vectors = embedder.embed(texts).astype(np.float64)
    with warnings.catch_warnings(action="ignore"):  # of an empty cluster, where texts repeat
        centers, _ = kmeans2(vectors, count, iter=30, minit="++", rng=np.random.default_rng(0))
    chosen: list[int] = []
    for center in centers:
        distances = np.linalg.norm(vectors - center, axis=1)
        distances[chosen] = np.inf
        chosen.append(int(distances.argmin()))
    return chosen


def save_examples(
    home: Path, references: Iterable[Reference], shots: Iterable[int], embedder: "Embedder"
) -> list[Example]:
    """Chooses for each number of shots, preset and language, and replaces the home's examples."""
    groups: dict[tuple[str, str | None], dict[str, str]] = {}
    for each in references:
        if text := as_example(each.text, each.language):
            groups.setdefault((each.preset, each.language), {}).setdefault(text, each.report_id)
    examples = []
    for count in shots:
        for (preset, language), owners in groups.items():
            texts = list(owners)
            for text in map(texts.__getitem__, nearest_the_centers(texts, count, embedder)):
                digest = sha256(text.encode()).hexdigest()[:16]
                examples.append(Example(count, owners[text], preset, language, digest))
                write_private(examples[-1].file(home), text)
    write_private(_index(home), json.dumps(list(map(asdict, examples))))
    return examples


def saved_examples(home: Path | None) -> list[Example]:
    if home is None or not _index(home).exists():
        return []
    return [Example(**each) for each in json.loads(_index(home).read_bytes())]


def own_examples(profile: Profile) -> Mapping[Example, Path]:
    """The home's saved examples for the number of shots in its settings."""
    home, shots = profile.home, profile.settings.abstractive.shots
    if not (home and shots):
        return {}
    files = {each: each.file(home) for each in saved_examples(home) if each.shots == shots}
    return {each: file for each, file in files.items() if file.exists()}


def examples_for(profile: Profile, language: str | None) -> list[str]:
    """The home's own in this language, or else, for a report, the fictional samples."""
    own = [
        file.read_text("utf-8")
        for each, file in own_examples(profile).items()
        if (each.preset, each.language) == (profile.preset.name, language)
    ]
    shots = profile.settings.abstractive.shots
    return own or (_from_samples(language, shots) if shots and profile.preset.is_report else [])


def as_example(text: str, language: str | None) -> str:
    """The first sentences, with figures blanked out so that none can leak into a summary."""
    start = re.match(rf"(?:\s*\S+){{0,{_MOST_WORDS}}}", text)
    assert start is not None
    kept = start[0]
    if text[start.end() :].strip() and (whole := split_sentences(kept, language)[:-1]):
        kept = kept[: whole[-1][1]]
    return _FIGURE.sub(BLANK, kept).strip()


def _index(home: Path) -> Path:
    return state_folder(home) / "examples.json"


@cache
def _from_samples(language: str | None, shots: int) -> list[str]:
    from pragsum.corpus.sample import sample_references

    samples = list(sample_references())
    language = language if any(code == language for code, _ in samples) else "en"
    texts = [as_example(text, code) for code, text in samples if code == language]
    return [texts[row] for row in nearest_the_centers(texts, shots, Profile().embedder)]
