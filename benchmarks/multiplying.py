"""Makes a large home of a small one, by copying its reports' rows and files under new names."""

from pathlib import Path

from assets.graph import planner_for
from resources.home.folders import LocalFolder
from resources.home.layout import Home
from resources.planning.pipeline import open_pipeline
from resources.postgres.database import Database
from resources.store import lineage
from resources.store.task_names import WAREHOUSE

_TABLES = """
    select relname::text, array_agg(attname::text order by attnum)
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = to_regnamespace(:schema) and relkind in ('r', 'p') and not relispartition
        and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname
"""
_RENAMED = ("report_id", "path", "file_id", "previous_report_id", "company_id")
# What the copy number `n` has in each of these columns. It keeps any other as it is.
_CHANGED = {
    **{column: f"n || '-' || {column}" for column in _RENAMED},
    **{column: f"md5({column} || n)" for column in ("file_hash", "held_hash")},
    "reports.text_hash": "md5(text_hash || n)",
    "company_reports.keys": "array[n || '-' || report_id]",
    "summary_id": "summary_id + n * (select max(summary_id) from original_summaries)",
    "indexed": "false",
    "embedding": """l2_normalize(embedding * array(
        select 0.5 + random() + 0 * n from generate_series(1, vector_dims(embedding))
    )::halfvec)""",
}


def multiply_home(home: Home, times: int) -> None:
    """For reports that lie at the top of the inbox. The next run builds the graphs and tables."""
    inbox = LocalFolder(home.root / "inbox")
    for folder in (inbox.path, home.briefs, home.summaries):
        for file in list(folder.iterdir()):
            content = file.read_bytes()
            for number in range(1, times):
                Path(folder, f"{number}-{file.name}").write_bytes(content)
    with open_pipeline(home) as pipeline:
        database = pipeline.database
        _multiply_rows(database, times)
        names = [file.name for file in inbox.path.iterdir()]
        database.execute(
            """
            update files set fingerprint = found
            from unnest(cast(:names as text[]), cast(:found as text[])) as listed (name, found)
            where folder = 'reports' and path = name
            """,
            names=names,
            found=list(map(inbox.fingerprint, names)),
        )
        lineage.forget(database, [WAREHOUSE])
        database.execute("analyze")
        database.commit()
        planner_for(pipeline).settle()


def _multiply_rows(database: Database, times: int) -> None:
    database.execute("create temp table original_summaries as select summary_id from summaries")
    for table, columns in database.rows(_TABLES, schema=database.schema):
        if table == "files":
            chosen = "folder = 'reports'"
        elif "report_id" in columns:
            chosen = "report_id <> ''"
        elif "summary_id" in columns:
            chosen = "true"
        else:
            continue
        # Foreign keys are not checked, but the trigger that logs the lineage must fire.
        role = "origin" if table == "lineage" else "replica"
        database.execute(f"set local session_replication_role = {role}")
        names = ", ".join(f'"{column}"' for column in columns)
        values = ", ".join(
            _CHANGED.get(f"{table}.{column}") or _CHANGED.get(column, f'"{column}"')
            for column in columns
        )
        database.execute(
            f"""
            insert into {table} ({names}) overriding system value
            select {values} from {table}, generate_series(1, {times - 1}) as n where {chosen}
            """
        )
    database.execute("set local session_replication_role = origin")
    database.execute(
        "select setval(pg_get_serial_sequence('summaries', 'summary_id'), max(summary_id)) "
        "from summaries"
    )
