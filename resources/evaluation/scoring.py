"""Scores those of a report's summaries whose scores are out of date."""

from dataclasses import dataclass

from pragsum.errors import PragsumError
from pragsum.metrics.groups import Group
from pragsum.metrics.scorer import Score, Scorer
from pragsum.profile import Profile
from resources.planning.home_state import HomeState
from resources.store import references, reports
from resources.store import scores as store
from resources.support.hashing import hash_value

_LEFT_OUT = Score(None, "scores.test_only is on, and the report is not in the test split")


@dataclass(frozen=True)
class Pending:
    """Those of a report's summaries whose scores in one group are out of date."""

    report_id: str
    texts: dict[int, str]
    references: list[str]
    source: str | None
    language: str | None
    is_left_out: bool
    made_from: str
    # The version of all of the report's scores in the group.
    version: str


@dataclass(frozen=True)
class Scored:
    outcomes: dict[int, tuple[dict[str, Score], list[PragsumError]]]
    made_from: str
    version: str


def load_pending(state: HomeState, group: Group, report_id: str) -> Pending:
    database = state.database
    report = store.basis(database, report_id)
    rows = store.summaries_of(database, report_id, group.name)
    is_left_out = bool(group.uses) and state.settings.scores.test_only and report.split != "test"
    inputs = {"source": report.text_hash, "references": report.hashes}
    needed = {name: hashes for name, hashes in inputs.items() if group.needs(name)}
    made_from = hash_value([group.code_version, group.recipe, needed, report.language, is_left_out])
    texts = {row.summary_id: row.text for row in rows if row.made_from != made_from}
    to_load = needed if texts and not is_left_out else {}
    return Pending(
        report_id,
        texts,
        references.as_given(database, report_id) if "references" in to_load else [],
        reports.text(database, report_id) if "source" in to_load else None,
        report.language,
        is_left_out,
        made_from,
        hash_value([made_from, report.split, [row.summary_id for row in rows]]),
    )


def score(state: HomeState, group: Group, pending: Pending) -> Scored:
    home, settings = state.home.root, state.settings
    profile = Profile(home=home, given_settings=settings, report_id=pending.report_id)
    scorer = Scorer(
        pending.references, pending.source, pending.language, group.metrics, profile=profile
    )
    left_out = dict.fromkeys(group.metrics, _LEFT_OUT)
    outcomes = {
        key: (left_out, []) if pending.is_left_out else scorer.attempt(text)
        for key, text in pending.texts.items()
    }
    return Scored(outcomes, pending.made_from, pending.version)
