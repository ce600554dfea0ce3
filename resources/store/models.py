"""The register of every model that a home has used."""

import json
from collections.abc import Mapping, Sequence

from resources.database import Database


def register(
    database: Database,
    model_id: str,
    asset: str,
    inputs: Mapping[str, object],
    trained_on: Sequence[str],
    run_id: str,
) -> None:
    database.execute(
        """
        insert into models (model_id, asset, inputs, trained_on, run_id)
        values (:model_id, :asset, cast(:inputs as jsonb), cast(:trained_on as text[]), :run_id)
        on conflict do nothing
        """,
        model_id=model_id,
        asset=asset,
        inputs=json.dumps(inputs),
        trained_on=list(trained_on),
        run_id=run_id,
    )
