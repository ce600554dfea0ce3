import duckdb

from resources.home.layout import Home
from resources.warehouse.queries import query_warehouse


def test_a_query_that_meets_a_publication_reads_the_new_file(tmp_path, monkeypatch):
    home, connect = Home(tmp_path), duckdb.connect
    old, new = tmp_path / "old.duckdb", tmp_path / "new.duckdb"
    for file in (old, new):
        with connect(file) as connection:
            connection.execute(f"create table which as select '{file.stem}' as name")
    home.metrics.symlink_to(old)

    def publish_and_connect(file, **options):
        if old.exists():
            home.metrics.unlink()
            home.metrics.symlink_to(new)
            old.unlink()
        return connect(file, **options)

    monkeypatch.setattr(duckdb, "connect", publish_and_connect)
    assert query_warehouse(home, "select name from which").rows == [("new",)]
