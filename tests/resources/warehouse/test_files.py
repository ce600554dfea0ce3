from resources.home.layout import Home
from resources.warehouse.files import delete_published, link_metrics
from tests.support.inboxes import put

OLD, NEW = "metrics_20240101_000000_00aa.duckdb", "metrics_20250101_000000_00bb.duckdb"


def test_only_published_files_are_deleted_or_replaced(tmp_path):
    home = Home(tmp_path)
    mine = {"my_analysis.duckdb", "metrics_2024.duckdb", f"{OLD}.bak", ".draft-memo"}
    put(home.warehouse, dict.fromkeys([*mine, OLD, f"{OLD}.wal", NEW], "tables"))
    for text in ("tables", "my own tables"):
        home.metrics.unlink(missing_ok=True)
        home.metrics.write_text(text)
        link_metrics(home, NEW)
    delete_published(home, but=NEW)
    assert {path.name for path in home.warehouse.iterdir()} == {*mine, NEW}
    delete_published(home, but=None)
    assert {path.name for path in home.warehouse.iterdir()} == mine
    assert {path.name: path.read_text() for path in tmp_path.glob("metrics*")} == {
        "metrics.kept.duckdb": "my own tables"
    }
