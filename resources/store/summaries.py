"""Summaries and their passages."""

from collections.abc import Sequence

from pragsum.summarizers import DEFAULT_PRESET
from pragsum.summary import Passage, join_passages
from resources.database import Database, Row

_CURRENT = "report_id = :report_id and preset = :preset and replaced_at is null"
_DEPENDENTS = ("delete from passages", "delete from scores")


def current(database: Database, report_id: str, method: str) -> Row | None:
    """Its `summary_id`, `version` and `text`."""
    query = f"select summary_id, version, text from summaries where {_CURRENT} and method = :method"
    found = database.rows(query, report_id=report_id, preset=DEFAULT_PRESET, method=method)
    return next(iter(found), None)


def save(
    database: Database,
    report_id: str,
    method: str,
    passages: Sequence[Passage],
    *,
    version: str,
    is_default: bool,
    run_id: str,
) -> int:
    """A summary that differs from the current one sends that to the history."""
    if previous := current(database, report_id, method):
        if previous.version == version:
            return 0
        for statement in ("update summaries set replaced_at = clock_timestamp()", *_DEPENDENTS):
            database.execute(f"{statement} where summary_id = :id", id=previous.summary_id)
    text = join_passages(passages)
    summary_id = database.scalar(
        """
        insert into summaries (report_id, preset, method, is_default, text, words, version, run_id)
        values (:report_id, :preset, :method, :is_default, :text, :words, :version, :run_id)
        returning summary_id
        """,
        report_id=report_id,
        preset=DEFAULT_PRESET,
        method=method,
        is_default=is_default,
        text=text,
        words=len(text.split()),
        version=version,
        run_id=run_id,
    )
    rows = (
        (position, passage.page, passage.section, passage.text, list(passage.kinds))
        for position, passage in enumerate(passages, start=1)
    )
    database.replace_rows("passages", {"summary_id": summary_id}, rows)
    return 1


def passages(database: Database, report_id: str, method: str) -> tuple[Passage, ...]:
    found = database.rows(
        f"""
        select passages.text, page, section, kinds from summaries join passages using (summary_id)
        where {_CURRENT} and method = :method
        order by position
        """,
        report_id=report_id,
        preset=DEFAULT_PRESET,
        method=method,
    )
    return tuple(Passage(row.text, row.page, row.section, tuple(row.kinds)) for row in found)


def set_default(database: Database, report_id: str, method: str) -> int:
    return database.execute(
        f"""
        update summaries set is_default = not is_default
        where {_CURRENT} and is_default <> (method = :method)
        """,
        report_id=report_id,
        preset=DEFAULT_PRESET,
        method=method,
    )


def totals(database: Database) -> Sequence[Row]:
    """Each `method`, its number of current `summaries`, and their `mean_words`."""
    return database.rows(
        """
        select method, count(*) as summaries, avg(words)::integer as mean_words
        from summaries where replaced_at is null
        group by method order by method
        """
    )


def latest_default(database: Database) -> str | None:
    """The id of the report whose default summary is the newest."""
    query = """
        select report_id from summaries where is_default and replaced_at is null
        order by summary_id desc limit 1
    """
    return database.scalar(query)  # type: ignore[no-any-return]
