"""The register of a home's models, and of each decision to put one in use or not."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, NamedTuple

from resources.postgres.database import Database
from resources.store import lineage

# The assets that record decisions. A prototype is decided together with its embedder.
TRAINED_ASSETS = ("embedder", "ranker")
_PUT_IN_USE = ("started", "promoted", "restored")


@dataclass(frozen=True)
class Decision:
    asset: str
    decision: str
    model_id: str | None
    prototype_id: str | None
    reason: str
    asked_by: str
    run_id: str | None = None
    examples_version: str | None = None
    validation_reports: int | None = None
    score: float | None = None
    score_in_use: float | None = None
    p_value: float | None = None
    # Postgres assigns it when the decision is recorded.
    decision_id: int = 0


def register(
    database: Database,
    model_id: str,
    inputs: Mapping[str, object],
    trained_on: Sequence[str],
    run_id: str | None,
) -> None:
    database.execute(
        """
        insert into models (model_id, asset, inputs, trained_on, trained_content, run_id)
        values (
            :model_id, split_part(:model_id, '-', 1), cast(:inputs as jsonb),
            cast(:ids as text[]),
            array(select text_hash from reports where report_id = any(cast(:ids as text[]))),
            :run_id
        )
        on conflict do nothing
        """,
        model_id=model_id,
        inputs=json.dumps(inputs),
        ids=list(trained_on),
        run_id=run_id or "",
    )


class Model(NamedTuple):
    asset: str
    inputs: dict[str, Any]
    trained_on: list[str]
    run_id: str
    made_at: datetime


def describe(database: Database, model_id: str) -> Model | None:
    return database.record(Model, "select * from models where model_id = :id", id=model_id)


def record_decision(database: Database, decision: Decision) -> None:
    values = asdict(decision)
    del values["decision_id"]
    places = ", ".join(f":{name}" for name in values)
    database.execute(
        f"insert into model_decisions ({', '.join(values)}) values ({places})", **values
    )


def decisions(database: Database, asset: str | None = None) -> list[Decision]:
    """The oldest first."""
    query = "select * from model_decisions where asset = coalesce(:asset, asset) order by 1"
    return database.records(Decision, query, asset=asset)


def models_of(decision: Decision) -> dict[str, str]:
    """The ids of the decision's models, by asset, as in `in-use.json`."""
    named = {decision.asset: decision.model_id, "prototype": decision.prototype_id}
    return {asset: model_id for asset, model_id in named.items() if model_id}


def effective_decisions(history: Sequence[Decision]) -> list[Decision]:
    """Of one asset's decisions, those that put a model in use."""
    return [row for row in history if row.decision in _PUT_IN_USE]


def current_decision(history: Sequence[Decision]) -> Decision | None:
    return next(reversed(effective_decisions(history)), None)


def in_use_by(database: Database, asset: str) -> dict[str, str]:
    """The models that this asset's decisions have left in use."""
    decision = current_decision(decisions(database, asset))
    return models_of(decision) if decision else {}


def last_examples(history: Sequence[Decision]) -> str | None:
    """The version of the references at one asset's last attempt to train."""
    return next((row.examples_version for row in reversed(history) if row.examples_version), None)


class ModelInUse(NamedTuple):
    asset: str
    model_id: str
    since: datetime
    reason: str
    trained_on: list[str]
    run_id: str


def in_use(database: Database) -> list[ModelInUse]:
    return database.records(
        ModelInUse,
        """
        with latest as (
            select distinct on (asset) * from model_decisions
            where decision = any(:decisions) order by asset, decision_id desc
        )
        select models.asset, models.model_id, decided_at as since, reason, trained_on, models.run_id
        from latest join models on models.model_id in (latest.model_id, prototype_id)
        order by models.asset
        """,
        decisions=list(_PUT_IN_USE),
    )


class TrainedModel(NamedTuple):
    model_id: str
    asset: str
    in_use: bool


def trained_on_report(database: Database, report_id: str) -> list[TrainedModel]:
    """The models that learned from the report, or from the same content."""
    return database.records(
        TrainedModel,
        """
        select model_id, asset,
            exists (select from lineage where task = asset and version = model_id) as in_use
        from models
        where :id = any(trained_on)
            or (select text_hash from reports where report_id = :id) = any(trained_content)
        order by made_at
        """,
        id=report_id,
    )


def unseen(database: Database, report_ids: Sequence[str], model_ids: Sequence[str]) -> list[str]:
    """Those of the reports that none of the models learned from. Equal texts count once."""
    return database.column(
        """
        select distinct on (text_hash) report_id from reports
        where report_id = any(cast(:reports as text[])) and not exists (
            select from models
            where model_id = any(cast(:models as text[]))
                and (report_id = any(trained_on) or text_hash = any(trained_content))
        )
        order by text_hash, report_id
        """,
        reports=list(report_ids),
        models=list(model_ids),
    )


def leaked_test_reports(database: Database) -> list[str]:
    """The reports of the test split whose content a model in use learned from."""
    return database.column(
        """
        select report_id from reports
        where split = 'test' and text_hash in (
            select unnest(trained_content) from models
            join lineage on task = asset and lineage.report_id = '' and version = model_id
        )
        order by report_id
        """
    )


def ask_for_training(database: Database, *, force: bool) -> None:
    """The request is stored, and remains until a run has dealt with it."""
    database.execute(
        """
        update lineage set
            inputs = inputs || '{"lost": true}', details = details || cast(:request as jsonb)
        where task = any(:assets) and report_id = ''
        """,
        request=json.dumps({"asked_by": "retrain", "force": force}),
        assets=list(TRAINED_ASSETS),
    )


def asked_by(database: Database, asset: str) -> str | None:
    """Who has asked for training, if no run has dealt with the request yet."""
    result = lineage.whole_home_result(database, asset)
    return result.details.get("asked_by") if result else None


def replace_result(database: Database, asset: str, model_id: str, outcome: str) -> None:
    """Changes the asset's model and leaves it up to date, so that no run trains again for it."""
    database.execute(
        """
        update lineage set
            version = :model_id,
            details = details - 'asked_by' - 'force' || cast(:details as jsonb)
        where task = :asset and report_id = ''
        """,
        asset=asset,
        model_id=model_id,
        details=json.dumps({"outcome": outcome}),
    )
