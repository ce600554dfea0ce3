"""What comes before and after an asset's own code in any step. It needs no Dagster."""

from collections.abc import Set
from typing import NamedTuple

from assets.graph import GRAPH, planner_for
from assets.previews import linked_reasons
from assets.step import Metadata, Step
from pragsum.errors import UnavailableError
from resources.planning.pipeline import Pipeline


class Finished(NamedTuple):
    data_version: str
    metadata: Metadata


def refuse_stale_inputs(asset: str, selected: Set[str], pipeline: Pipeline) -> None:
    """A selection that was made in the UI may leave out inputs that are out of date."""
    left_out = [name for name in GRAPH.assets if name in GRAPH.ancestors_of(asset) - selected]
    if any(map((planner := planner_for(pipeline)).has_work, left_out)):
        needed = frozenset[str]().union(*map(GRAPH.ancestors_of, selected)) - selected
        missing = [name for name in planner.plan().assets if name in needed]
        raise UnavailableError(
            f"{asset} is made from assets that must be brought up to date first. Select "
            f"{', '.join(missing)} too, or materialize all."
        )


def finish_step(step: Step, metadata: Metadata) -> Finished:
    version, common = step.record_rebuild()
    if outcome := _outcome(step, metadata, common["reason"]):
        step.announce(outcome)
    # An announcement may name reports, so it is only printed.
    shown = {key: value for key, value in metadata.items() if key != "announcement"}
    if any(subject for _, subject in step.reasons):
        shown["files"] = linked_reasons(step, "files", step.reasons)
    return Finished(version, {**common, **shown})


def _outcome(step: Step, metadata: Metadata, reason: str) -> str | None:
    """None where the step did nothing, and has nothing to tell."""
    if said := metadata.get("announcement"):
        return str(said)
    return str(metadata.get("outcome") or reason) if step.rows_changed else None
