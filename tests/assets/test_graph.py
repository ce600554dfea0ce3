import subprocess
import sys

import pytest

from assets.definition import asset
from assets.graph import GRAPH
from resources.planning.tasks import Task


def test_planning_loads_nothing_slow():
    code = "import sys, assets.graph; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    libraries = {
        "dagster",
        "duckdb",
        "lxml",
        "numpy",
        "openai",
        "pyarrow",
        "scipy",
        "torch",
        "yaml",
    }
    methods = {f"pragsum.{name}" for name in ("api", "briefs", "figures", "outline", "ranking")}
    assert set(loaded.stdout.split()) & (libraries | methods) == set()


def test_each_asset_comes_after_its_inputs():
    for position, name in enumerate(GRAPH.assets):
        assert GRAPH.inputs_of(name) <= set(GRAPH.assets[:position])


def test_an_asset_refuses_another_assets_task():
    def briefs(step):
        return {}

    with pytest.raises(ValueError, match="named briefs or briefs/PART"):
        asset(Task("summaries/briefs", "1"), kinds={"python"})(briefs)
