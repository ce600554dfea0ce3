import dagster as dg

from orchestration.assembly import build_definitions
from orchestration.definitions import defs
from resources.home.layout import Home


def graph():
    return {spec.key.to_user_string(): spec for spec in defs.resolve_all_asset_specs()}


def test_the_definitions_load():
    dg.Definitions.validate_loadable(defs)


def test_every_asset_has_a_description_kinds_and_a_code_version():
    assert all(spec.description and spec.kinds and spec.code_version for spec in graph().values())


def test_assets_declare_their_true_inputs():
    inputs = {key: {d.asset_key.to_user_string() for d in s.deps} for key, s in graph().items()}
    assert inputs["summaries"] == {
        "reports",
        "ranker",
        "retrieved_chunks",
        "outlines",
        "statements",
        "key_figures",
        "llm_examples",
        "knowledge",
    }
    assert inputs["hnsw_index"] == {"chunk_embeddings"}
    assert inputs["chunks"] == {"reports"}
    assert "comparisons" in inputs["warehouse/leaderboard"]
    assert set().union(*inputs.values()) <= inputs.keys()


def test_a_cluster_has_the_same_assets_checks_and_jobs():
    def outline(definitions):
        dg.Definitions.validate_loadable(definitions)
        assets = {
            spec.key: (spec.description, spec.kinds, {each.asset_key for each in spec.deps})
            for spec in definitions.resolve_all_asset_specs()
        }
        jobs = {job.name for job in definitions.resolve_all_job_defs()}
        return assets, jobs, definitions.resolve_asset_graph().asset_check_keys

    assert outline(build_definitions(Home.find(), on_cluster=True)) == outline(defs)


def test_each_subject_is_a_group_and_no_two_nodes_look_alike():
    specs = graph().values()
    assert len({spec.key.path[-1] for spec in specs}) == len(specs)
    subjects = "intake learning enrichment summaries companies evaluation warehouse"
    assert {spec.group_name for spec in specs} == set(subjects.split())


def test_every_schedule_and_sensor_has_a_description():
    assert all(each.description for each in (*defs.schedules, *defs.sensors))
