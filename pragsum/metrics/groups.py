"""Which metrics a home computes, in which groups, and what each group's values depend on."""

from dataclasses import dataclass
from pathlib import Path

from pragsum.errors import UsageError
from pragsum.metrics.registry import DEFAULT_METRICS, FAMILIES, FAMILY_OF, find_metrics
from pragsum.profile import Profile
from pragsum.settings import Settings


@dataclass(frozen=True)
class Group:
    """Metrics that are computed and invalidated together."""

    name: str
    metrics: tuple[str, ...]
    code_version: str
    # The settings, models and prompts that decide the values.
    recipe: dict[str, object]

    def needs(self, what: str) -> bool:
        return any(FAMILY_OF[name].needs == what for name in self.metrics)

    @property
    def uses(self) -> str | None:
        return FAMILY_OF[self.metrics[0]].uses

    @property
    def can_fork(self) -> bool:
        return FAMILY_OF[self.metrics[0]].can_fork

    def threads(self, settings: Settings) -> int:
        return settings.llm.concurrency if self.uses == "llm" else 1


_DEFAULT_VERSION = " ".join(f"{f.name}:{f.version}" for f in FAMILIES.values() if not f.uses)
DEFAULT_GROUP = Group("default", DEFAULT_METRICS, _DEFAULT_VERSION, {})


def chosen_metrics(settings: Settings) -> tuple[str, ...]:
    """The home's metrics. SummQQ adds the figure check, as invented summaries do well on it."""
    try:
        named = find_metrics(["default", *settings.scores.metrics])
    except UsageError as error:
        raise UsageError(f"scores.metrics should name metrics. {error}") from None
    is_judged = any(FAMILY_OF[name].uses == "llm" for name in named)
    return find_metrics([*named, "supported_figures"]) if is_judged else named


def costly_groups(settings: Settings, home: Path) -> list[Group]:
    """A group for each costly metric, so that turning one on recomputes no other."""
    return [
        Group(name, (name,), FAMILY_OF[name].version, _recipe(name, settings, home))
        for name in chosen_metrics(settings)
        if FAMILY_OF[name].uses
    ]


def _recipe(metric: str, settings: Settings, home: Path) -> dict[str, object]:
    family = FAMILY_OF[metric]
    if family.uses == "figure check":
        return {}
    if family.uses == "check":
        return {"check.model": settings.check.model}
    if family.uses == "llm":
        keys = ["judge.style", "judge.samples"]
        judge = {"the judge": _judge(metric, Profile(home=home, given_settings=settings))}
        return {key: settings.value_of(key) for key in keys} | judge
    keys = [f"scores.{family.model_setting}", *["scores.exhaustive"] * (family.needs == "source")]
    return {key: settings.value_of(key) for key in keys}


def _judge(metric: str, profile: Profile) -> str:
    from pragsum.llm.endpoint import find_endpoint
    from pragsum.metrics.summqq_prompts import load_question

    try:
        prompt, quality = load_question(metric, profile)
        return find_endpoint(profile).name_with(prompt.text, repr(quality))
    except UsageError:
        # Scoring raises this error again later, where it fails this metric alone.
        return "none"
