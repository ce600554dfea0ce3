"""Every metric, and the family that computes it. Importing this imports no family's code."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pragsum.errors import UsageError

Better = Literal["higher", "lower", "neither"]


@dataclass(frozen=True, slots=True)
class Metric:
    name: str
    better: Better
    description: str


@dataclass(frozen=True, slots=True)
class Family:
    """Metrics that are computed together, by `prepare(context)` in the module of this name."""

    name: str
    needs: Literal["references", "source", "summary"]
    metrics: tuple[Metric, ...]
    # What makes it costly, and so computed only on request.
    uses: Literal["model", "llm", "figure check", "check"] | None = None
    # Raise it when the values change, and homes compute them anew.
    version: str = "1"
    # Whether its default model reads English alone. A model that the user names is trusted.
    is_english: bool = False

    @property
    def can_fork(self) -> bool:
        return self.uses not in ("model", "llm", "check")

    @property
    def model_setting(self) -> str:
        return f"{self.name}_model"


def _each(better: Better, **descriptions: str) -> tuple[Metric, ...]:
    return tuple(Metric(name, better, text) for name, text in descriptions.items())


_ROUGE = _each(
    "higher",
    rouge1="F1 of words, against the best reference.",
    rouge2="F1 of pairs of neighboring words, against the best reference.",
    rougeL="F1 of the longest common subsequence, against the best reference.",
)
_FNS = _each(
    "higher",
    fns_rouge1="ROUGE-1 by the FNS shared task's rules.",
    fns_rouge2="ROUGE-2 by the FNS shared task's rules.",
    fns_rougeL="ROUGE-L by the FNS shared task's rules.",
    fns_rougeSU4="ROUGE-SU4 by the FNS shared task's rules.",
)
_FORM = (
    *_each("neither", words="Words, as parted by white space.", sentences="Sentences."),
    *_each(
        "lower",
        truncated="1 if it stops in the middle of a sentence, else 0.",
        repetition="The share of its three-word runs that it has used before.",
    ),
)
_EXTRACTION = _each(
    "neither",
    compression="1 minus its words over the source's words.",
    coverage="The share of its words that lie in fragments copied from the source.",
    density="The mean length of the copied fragment that a word lies in.",
    lead_bias="1 if its sentences come from the source's very start, 0 if from the very end.",
    dispersion="0 if its sentences come from one place, about 0.58 if evenly from all over.",
)
_READABILITY = _each(
    "neither",
    flesch_kincaid="The Flesch-Kincaid grade level.",
    gunning_fog="The Gunning Fog index, in years of schooling.",
    ari="The Automated Readability Index, a grade level.",
    coleman_liau="The Coleman-Liau index, a grade level.",
    smog="The SMOG grade level.",
)
_FIGURES = _each(
    "higher",
    supported_figures="The share of its sentences with figures that pass the figure check.",
)
_SENTENCES = _each(
    "higher",
    supported_sentences="The share of its sentences that don't fail `pragsum check`.",
)
_SUMMQQ = _each(
    "higher",
    summqq_grammaticality="An LLM's rating of its grammar and formatting, from 1 to 5.",
    summqq_non_redundancy="An LLM's rating of how little it repeats itself, from 1 to 5.",
    summqq_referential_clarity="An LLM's rating of how clear it is who is meant, from 1 to 5.",
    summqq_focus="An LLM's rating of how well it keeps to its subject, from 1 to 5.",
    summqq_coherence="An LLM's rating of its structure and coherence, from 1 to 5.",
)


def _by_model(name: str, needs: Literal["references", "source"], description: str) -> Family:
    metrics = (Metric(name, "higher", description),)
    return Family(name, needs, metrics, uses="model", is_english=name != "bertscore")


FAMILIES = {
    family.name: family
    for family in (
        Family("rouge", "references", _ROUGE),
        Family("fns_rouge", "references", _FNS),
        Family("form", "summary", _FORM),
        Family("extraction", "source", _EXTRACTION),
        Family("readability", "summary", _READABILITY),
        Family("supported_figures", "source", _FIGURES, uses="figure check", version="3"),
        Family("supported_sentences", "source", _SENTENCES, uses="check"),
        _by_model("bertscore", "references", "BERTScore's F1, against the best reference."),
        _by_model("moverscore", "references", "1 minus the word mover's distance to a reference."),
        _by_model("bartscore", "source", "Its tokens' mean log-probability, given the source."),
        _by_model("blanc", "source", "How much it helps a model to fill gaps in the source."),
        _by_model("faithfulness", "source", "How likely the source is to entail its sentences."),
        Family("summqq", "summary", _SUMMQQ, uses="llm", version="2"),
    )
}
METRICS = {metric.name: metric for family in FAMILIES.values() for metric in family.metrics}
FAMILY_OF = {metric.name: family for family in FAMILIES.values() for metric in family.metrics}
DEFAULT_METRICS = tuple(name for name, family in FAMILY_OF.items() if not family.uses)


def _spelling(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


_NAMED = {
    _spelling(name): names
    for name, names in (
        ("default", DEFAULT_METRICS),
        *((key, tuple(metric.name for metric in each.metrics)) for key, each in FAMILIES.items()),
        *((name, (name,)) for name in METRICS),
    )
}


def find_metrics(names: Iterable[str]) -> tuple[str, ...]:
    """The metrics that these stand for: a metric's name, a family's, or "default"."""
    found: list[str] = []
    for name in names:
        if _spelling(name) not in _NAMED:
            groups = ["default", *(key for key in FAMILIES if key not in METRICS)]
            raise UsageError(
                f"There is no metric {name!r}. Choose from: {', '.join(METRICS)}; "
                f"or a group of them: {', '.join(groups)}."
            )
        found += _NAMED[_spelling(name)]
    return tuple(dict.fromkeys(found))
