"""Reference summaries, and which reports may be learned from."""

from collections.abc import Sequence

from resources.database import Database, Row


def save(database: Database, path: str, text_hash: str, as_given: str, cleaned: str) -> None:
    database.execute(
        """
        insert into reference_summaries (path, text_hash, as_given, cleaned)
        values (:path, :text_hash, :as_given, :cleaned)
        on conflict (path) do update set
            text_hash = excluded.text_hash, as_given = excluded.as_given, cleaned = excluded.cleaned
        """,
        path=path,
        text_hash=text_hash,
        as_given=as_given.encode(),
        cleaned=cleaned,
    )


def all_rows(database: Database) -> Sequence[Row]:
    """Each one's `path`, `report_id`, `text_hash` and whether its file is `missing`."""
    return database.rows(
        """
        select refs.path, refs.report_id, refs.text_hash, files.missing
        from reference_summaries as refs
        join files on files.folder = 'references' and files.path = refs.path
        order by refs.path
        """
    )


def assign(database: Database, path: str, report_id: str | None) -> None:
    statement = "update reference_summaries set report_id = :id where path = :path"
    database.execute(statement, id=report_id, path=path)


def cleaned(database: Database, report_id: str) -> list[str]:
    query = "select cleaned from reference_summaries where report_id = :id order by path"
    return [row.cleaned for row in database.rows(query, id=report_id)]


def as_given(database: Database, report_id: str) -> list[str]:
    query = "select as_given from reference_summaries where report_id = :id order by path"
    return [row.as_given.decode() for row in database.rows(query, id=report_id)]


def count(database: Database, report_id: str) -> int:
    query = "select count(*) from reference_summaries where report_id = :id"
    return int(database.scalar(query, id=report_id))


def examples(database: Database) -> Sequence[Row]:
    """The reports that models may learn from: none whose content also lies in the test split.

    Each has a `report_id`, `split`, `language`, count of `relevant` chunks and labels' `version`.
    """
    return database.rows(
        """
        select reports.report_id, split, language, lineage.version, (
            select count(*) from labelled_chunks as labels
            where labels.report_id = reports.report_id and relevant_for_training
        ) as relevant
        from reports
        join lineage on lineage.task = 'labelled_chunks' and lineage.report_id = reports.report_id
        where split in ('train', 'validation') and lineage.version is not null
            and text_hash not in (
                select text_hash from reports where split = 'test' and text_hash is not null
            )
        order by text_hash, reports.report_id
        """
    )
