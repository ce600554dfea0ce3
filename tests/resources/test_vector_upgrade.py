from resources.planning.pipeline import open_pipeline
from resources.store import models
from resources.support.bundled import bundled_path
from tests.support.homes import settle

MIGRATION = "005_models_and_search.sql"


def test_a_home_with_one_table_of_vectors_keeps_its_vectors_and_its_models(home):
    with open_pipeline(home) as pipeline:
        database, name = pipeline.database, pipeline.vectors().name
        vectors = f"select * from {name} order by report_id, position"
        before = database.rows(f"select stored::text from ({vectors}) as stored")
        in_use = [(row.asset, row.model_id) for row in models.in_use(database)]
        database.driver.execute(
            f"""
            create table old as select report_id, position, embedding, indexed from {name};
            drop table {name}, vector_tables, model_decisions, study_results cascade;
            drop function create_vector_table;
            alter table models drop column trained_content;
            alter table old rename to {name};
            alter table {name} add primary key (report_id, position);
            """
        )
        database.driver.execute((bundled_path("sql") / "migrations" / MIGRATION).read_bytes())
        database.commit()
        assert database.rows(f"select stored::text from ({vectors}) as stored") == before
        assert [(row.asset, row.model_id) for row in models.in_use(database)] == in_use

    assert {asset for asset, rows in settle(home).items() if rows} == {"hnsw_index"}
