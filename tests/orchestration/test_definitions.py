import dagster as dg

from orchestration.definitions import defs


def graph():
    return {spec.key.to_user_string(): spec for spec in defs.resolve_all_asset_specs()}


def test_the_definitions_load():
    dg.Definitions.validate_loadable(defs)


def test_every_asset_has_a_description_kinds_and_a_code_version():
    assert all(spec.description and spec.kinds and spec.code_version for spec in graph().values())


def test_assets_declare_their_true_inputs():
    inputs = {key: {d.asset_key.to_user_string() for d in s.deps} for key, s in graph().items()}
    assert inputs["summaries"] == {"reports", "ranker", "retrieved_chunks", "key_figures"}
    assert inputs["hnsw_index"] == {"chunk_embeddings"}
    assert inputs["chunks"] == {"reports"}
    assert inputs["warehouse/leaderboard"] == {"warehouse/scores", "warehouse/reports"}
    assert set().union(*inputs.values()) <= inputs.keys()
