import tomllib
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder
from packaging.specifiers import SpecifierSet


def test_the_wheel_carries_its_data_and_claims_no_name_sql(tmp_path):
    builder = WheelBuilder(str(Path(__file__).parents[2]))
    [wheel] = builder.build(directory=str(tmp_path), versions=["standard"])
    sizes = {info.filename: info.file_size for info in zipfile.ZipFile(wheel).infolist()}
    tops = {name.split("/")[0] for name in sizes if ".dist-info" not in name}
    assert tops == {"pragsum", "assets", "resources", "orchestration"}
    assert sizes.keys() >= {
        "resources/bundle/sql/migrations/001_record.sql",
        "resources/bundle/dbt_project/dbt_project.yml",
        "resources/bundle/workspace.yaml",
        "resources/dagster_internals/dagster.yaml",
        "pragsum/starter/ranker.safetensors",
        "pragsum/sample/README.md",
    }
    assert sum(size for name, size in sizes.items() if "/starter/" in name) < 25_000_000


def test_a_python_on_which_dbt_cant_start_is_refused():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    allowed = SpecifierSet(project["requires-python"]).filter(["3.10", "3.11", "3.13.9", "3.14.0"])
    assert list(allowed) == ["3.11", "3.13.9"]
