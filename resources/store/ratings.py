"""People's ratings, the files of the ratings folder, and the metrics' agreement with them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from resources.postgres.database import Database


def current_summaries(database: Database) -> list[tuple[Any, ...]]:
    """Each one's id, report, preset, method and number of characters."""
    return database.rows(
        """
        select summary_id, report_id, preset, method, length(text) as characters
        from summaries where replaced_at is null
        """
    )


class SheetSummary(NamedTuple):
    item: str
    report_id: str
    path: str
    preset: str
    text: str


def put_on_sheet(database: Database, codes: Mapping[int, str]) -> list[SheetSummary]:
    """A summary that was on an earlier sheet keeps its code."""
    database.execute(
        """
        insert into sheet_items (summary_id, item)
        select * from unnest(cast(:ids as bigint[]), cast(:codes as text[]))
        on conflict (summary_id) do nothing
        """,
        ids=list(codes),
        codes=list(codes.values()),
    )
    keep_scores(database)
    query = """
        select item, report_id, path, summaries.preset, text
        from sheet_items join summaries using (summary_id) join reports using (report_id)
        where summary_id = any(cast(:ids as bigint[]))
    """
    return database.records(SheetSummary, query, ids=list(codes))


def keep_scores(database: Database) -> None:
    """Copies the scores of summaries on a sheet, which would go if the summary were replaced."""
    database.execute(
        """
        delete from sheet_scores using scores
        where (sheet_scores.summary_id, sheet_scores.metric) = (scores.summary_id, scores.metric)
            and sheet_scores.value is distinct from scores.value
        """
    )
    database.execute(
        """
        insert into sheet_scores
        select summary_id, metric, value from sheet_items join scores using (summary_id)
        where value is not null
        on conflict do nothing
        """
    )


def sheet_texts(database: Database) -> dict[str, str]:
    query = "select item, text from sheet_items join summaries using (summary_id)"
    return dict(database.rows(query))


def imported(database: Database) -> list[tuple[Any, ...]]:
    """Each rating's item, rater, question, value, comment and file."""
    query = """
        select item, rater, question, rating, coalesce(comment, ''), file
        from ratings join sheet_items using (summary_id)
    """
    return database.rows(query)


def save_ratings(database: Database, rows: Sequence[Sequence[object]], file: str) -> int:
    """A row has an item, rater, question, value and comment. Gives the number that changed."""
    return database.execute(
        """
        insert into ratings (summary_id, rater, question, rating, comment, file)
        select summary_id, rater, question, rating, nullif(comment, ''), :file
        from unnest(
            cast(:c0 as text[]), cast(:c1 as text[]), cast(:c2 as text[]),
            cast(:c3 as double precision[]), cast(:c4 as text[])
        ) as given (item, rater, question, rating, comment)
        join sheet_items using (item)
        on conflict (summary_id, rater, question) do update set
            rating = excluded.rating, comment = excluded.comment, file = excluded.file,
            imported_at = excluded.imported_at
        where (ratings.rating, ratings.comment) is distinct from (excluded.rating, excluded.comment)
        """,
        file=file,
        **{f"c{column}": [row[column] for row in rows] for column in range(5)},
    )


def mean_ratings(database: Database) -> list[tuple[Any, ...]]:
    """Each summary's id, preset, report and method, with a question and its raters' mean."""
    return database.rows(
        """
        select summary_id, preset, report_id, method, question, avg(rating)
        from ratings join summaries using (summary_id)
        group by 1, 2, 3, 4, 5 order by 1, 5
        """
    )


def kept_scores(database: Database) -> list[tuple[Any, ...]]:
    """The summary's id, metric and value, for the metrics that are on."""
    query = """
        select summary_id, metric, value from sheet_scores join metric_definitions using (metric)
        where summary_id in (select summary_id from ratings)
    """
    return database.rows(query)


def digests(database: Database) -> dict[str, str]:
    """Hashes of everything that the meta-evaluation reads from the record."""
    [row] = database.rows(
        """
        select (
            select md5(string_agg(concat_ws(' ', path, file_hash, missing), ' ' order by path))
            from files where folder = 'ratings'
        ), (
            select md5(string_agg(ratings::text, ' ' order by summary_id, rater, question))
            from ratings
        ), (
            select md5(string_agg(concat_ws(' ', summary_id, metric, value), ' '
                order by summary_id, metric))
            from scores where summary_id = any(array(select summary_id from sheet_items))
        )
        """
    )
    return dict(zip(("the files", "imported ratings", "their scores"), row, strict=True))


def has_ratings(database: Database) -> bool:
    """A sheet that is still out for rating counts."""
    query = """
        select exists (select from files where folder = 'ratings')
            or exists (select from ratings) or exists (select from sheet_items)
    """
    return bool(database.scalar(query))


def save_file(database: Database, path: str, content: bytes) -> None:
    statement = """
        insert into rating_files values (:path, :content)
        on conflict (path) do update set content = excluded.content
    """
    database.execute(statement, path=path, content=content)


def files(database: Database, *, with_missing: bool) -> dict[str, bytes]:
    query = """
        select path, content from rating_files join files using (path)
        where folder = 'ratings' and (:with_missing or not missing)
    """
    return dict(database.rows(query, with_missing=with_missing))


def text_scores(database: Database) -> dict[str, Any]:
    return dict(database.rows("select * from rated_text_scores"))


def save_text_scores(database: Database, scores: Mapping[str, object]) -> None:
    database.execute(
        "insert into rated_text_scores select * from json_each(cast(:scores as json)) "
        "on conflict do nothing",
        scores=json.dumps(scores),
    )


def drop_text_scores(database: Database, keys: Iterable[str]) -> None:
    statement = "delete from rated_text_scores where made_from = any(cast(:keys as text[]))"
    database.execute(statement, keys=list(keys))


def replace_correlations(database: Database, rows: Mapping[str, Iterable[Sequence[object]]]) -> int:
    """`rows` are given by data set."""
    deleted = database.execute("delete from meta_evaluation")
    counts = (database.replace_rows("meta_evaluation", {"dataset": k}, v) for k, v in rows.items())
    return max(deleted, sum(counts))


def strongest_correlations(database: Database) -> list[tuple[Any, ...]]:
    """For each data set and quality, the three metrics that agree best within a document."""
    return database.rows(
        """
        select dataset, quality, metric, spearman, kendall from (
            select *, rank() over (partition by dataset, quality order by abs(spearman) desc)
            from meta_evaluation where level = 'document' and spearman_low is not null
        ) as ranked
        where rank <= 3 order by dataset, quality, rank
        """
    )
