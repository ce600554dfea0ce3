"""Reference summaries, and which reports may be learned from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from resources.postgres.database import Database
from resources.support.hashing import hash_value

_OF_REPORT = "from reference_summaries where report_id = :id and not is_repeat order by path"


@dataclass(frozen=True)
class ReferenceFile:
    path: str
    text_hash: str
    report_id: str | None = None
    missing: bool = False
    # It stands in its report's file, and has none of its own.
    is_inline: bool = False
    # The same text already counts under another of the report's names.
    is_repeat: bool = False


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


def save_inline(database: Database, report_id: str, texts: Sequence[str]) -> None:
    statement = "delete from reference_summaries where is_inline and report_id = :id"
    database.execute(statement, id=report_id)
    for number, text in enumerate(texts, start=1):
        database.execute(
            """
            insert into reference_summaries
                (path, report_id, text_hash, as_given, cleaned, is_inline)
            values (:path, :id, :text_hash, :as_given, :text, true)
            """,
            path=f"{report_id} (inline {number:04})",
            id=report_id,
            text_hash=hash_value([text, text]),
            as_given=text.encode(),
            text=text,
        )


def inline_of_file(database: Database, file_id: str) -> dict[str, list[str]]:
    query = """
        select report_id, array_agg(cleaned order by refs.path)
        from reference_summaries as refs join reports using (report_id)
        where is_inline and file_id = :id group by report_id
    """
    return dict(database.rows(query, id=file_id))


def delete(database: Database, paths: Sequence[str]) -> None:
    statement = "delete from reference_summaries where path = any(cast(:paths as text[]))"
    database.execute(statement, paths=list(paths))


def all_rows(database: Database) -> list[ReferenceFile]:
    return database.records(
        ReferenceFile,
        """
        select refs.path, text_hash, report_id, missing is true as missing, is_inline, is_repeat
        from reference_summaries as refs
        left join files on files.folder = 'references' and files.path = refs.path
        order by refs.path
        """,
    )


def unmatched(database: Database) -> list[str]:
    query = """
        select path from reference_summaries join files using (path)
        where report_id is null and folder = 'references' and not missing order by path
    """
    return database.column(query)


def assign(database: Database, path: str, report_id: str | None, is_repeat: bool) -> None:
    statement = """
        update reference_summaries set report_id = :id, is_repeat = :is_repeat where path = :path
    """
    database.execute(statement, id=report_id, is_repeat=is_repeat, path=path)


def paths(database: Database, report_id: str) -> list[str]:
    return database.column(f"select path {_OF_REPORT}", id=report_id)


def cleaned(database: Database, report_id: str) -> list[str]:
    return database.column(f"select cleaned {_OF_REPORT}", id=report_id)


def as_given(database: Database, report_id: str) -> list[str]:
    found = database.rows(f"select as_given {_OF_REPORT}", id=report_id)
    return [text.decode() for (text,) in found]


def count(database: Database, report_id: str) -> int:
    return len(paths(database, report_id))


class TrainingReport(NamedTuple):
    report_id: str
    split: str
    language: str | None
    text_hash: str
    # Of its labels.
    version: str
    # The number of its chunks that are relevant for training.
    relevant: int


def examples(database: Database) -> list[TrainingReport]:
    """The reports that models may learn from: none whose content also lies in the test split."""
    return database.records(
        TrainingReport,
        """
        select reports.report_id, split, language, text_hash, lineage.version, (
            select count(*) from labelled_chunks as labels
            where labels.report_id = reports.report_id and relevant_for_training
        ) as relevant
        from reports
        join lineage on lineage.task = 'labelled_chunks' and lineage.report_id = reports.report_id
        where split in ('train', 'validation') and preset = 'report' and lineage.version is not null
            and text_hash not in (
                select text_hash from reports where split = 'test' and text_hash is not null
            )
        order by text_hash, reports.report_id
        """,
    )


def total(database: Database) -> int:
    query = "select count(report_id) from reference_summaries where not is_repeat"
    return int(database.scalar(query))
