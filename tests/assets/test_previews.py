import os

import dagster as dg

from orchestration.instance import open_instance
from resources.home.previews import read_preview
from resources.planning.pipeline import open_pipeline
from resources.support.bundled import bundled_path
from tests.support.homes import settle


def dagsters_tables(database):
    listed = "select schemaname || '.' || tablename from pg_tables where schemaname = :schema"
    tables = database.column(listed, schema=f"{database.schema}_dagster")
    rows = (database.column(f"select each::text from {table} as each") for table in tables)
    return " ".join(row for table in rows for row in table).lower()


def test_dagsters_tables_neither_name_nor_quote_a_report(home):
    for path in ("inbox/zorblat.pdf", "references/zorblat_1.txt", "systems/other/zorblat.txt"):
        (file := home.root / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_text("Zorblat had a good year.")
        os.utime(file, (1e9, 1e9))
    settle(home)
    with open_pipeline(home) as pipeline:
        stored = dagsters_tables(pipeline.database)
        companies = pipeline.database.column("select company from reports")
    names = {"zorblat", *(company.split()[0].lower() for company in filter(None, companies))}
    assert len(names) > 10
    assert {name for name in names if name in stored} == set()
    assert "/previews/reports-failures" in stored
    assert "zorblat" in read_preview(home, "reports-failures")


def test_the_migration_takes_earlier_previews_and_log_lines_out_of_dagster(home):
    @dg.asset
    def earlier(context: dg.AssetExecutionContext):
        context.log.warning("zorblat.pdf: damaged")
        tables = {"preview": 'Zorblat said "yes" \\ no.', "means": "A table of totals"}
        return dg.MaterializeResult(
            metadata={name: dg.MetadataValue.md(text) for name, text in tables.items()}
        )

    [script] = bundled_path("sql").glob("migrations/*_reports_out_of_dagster.sql")
    with open_pipeline(home) as pipeline, open_instance(home, pipeline.database) as instance:
        dg.materialize([earlier], instance=instance)
        assert "zorblat" in dagsters_tables(pipeline.database)
        pipeline.database.driver.execute(script.read_bytes())
        pipeline.database.commit()
        assert "zorblat" not in dagsters_tables(pipeline.database)
        made = instance.get_latest_materialization_event(earlier.key).asset_materialization
    assert made.metadata["means"].value == "A table of totals"
