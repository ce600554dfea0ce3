"""Each report's page of the dashboard, and the texts that it is made from."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from pragsum.analysis.dashboard.pages import CODE_VERSION, Texts
from pragsum.summary import Passage
from resources.postgres.database import Database
from resources.store import findings


def stale_pages(database: Database) -> dict[str, str]:
    """The reports whose page is not of their present texts, each with a hash of those."""
    query = """
        with wanted as (
            select report_id,
                md5(concat_ws(' ', cast(:code as text), text_hash, made, given, found))
            from reports
            join (
                select report_id, string_agg(summary_id::text, ' ' order by summary_id) as made
                from summaries where replaced_at is null group by report_id
            ) as summaries using (report_id)
            left join (
                select report_id, string_agg(path || text_hash, ' ' order by path) as given
                from reference_summaries where not is_repeat group by report_id
            ) as refs using (report_id)
            left join (
                select report_id, string_agg(finding, ' ' order by finding) as found from (
                    select report_id, key_figures::text as finding from key_figures
                    union all select report_id, warnings::text from warnings
                ) as findings group by report_id
            ) as findings using (report_id)
        )
        select report_id, md5 from wanted left join dashboard_pages using (report_id)
        where made_from is distinct from md5 order by report_id
    """
    return dict(database.rows(query, code=CODE_VERSION))


def texts(database: Database, report_id: str) -> Texts:
    pairs = partial(database.rows, id=report_id)
    found = pairs(
        "select text, language from documents join reports using (report_id) where report_id = :id"
    )
    # It may have been removed meanwhile.
    source, language = found[0] if found else ("", None)
    summaries = """
        select method, text from summaries where report_id = :id and replaced_at is null
        order by method
    """
    references = """
        select path, cleaned from reference_summaries where report_id = :id and not is_repeat
        order by path
    """
    return Texts(
        source,
        language,
        pairs(summaries),
        pairs(references),
        _passages(database, report_id),
        findings.figures(database, report_id),
        findings.warnings(database, report_id),
    )


def _passages(database: Database, report_id: str) -> dict[str, list[Passage]]:
    query = """
        select method, passages.text, page, section, kinds
        from summaries join passages using (summary_id) where report_id = :id order by position
    """
    by_method = defaultdict(list)
    for method, text, page, section, kinds in database.rows(query, id=report_id):
        by_method[method].append(Passage(text, page, section, tuple(kinds)))
    return dict(by_method)


def save_page(database: Database, report_id: str, made_from: str, page: bytes) -> None:
    statement = """
        insert into dashboard_pages
        select report_id, :made_from, :page from reports where report_id = :id
        on conflict (report_id) do update set made_from = excluded.made_from, page = excluded.page
    """
    database.execute(statement, id=report_id, made_from=made_from, page=page)


def pages(database: Database, report_ids: Sequence[str]) -> Iterator[tuple[int, bytes]]:
    """Each with its report's index among these."""
    query = """
        select at - 1, page from dashboard_pages
        join unnest(%s::text[]) with ordinality as shown (report_id, at) using (report_id)
    """
    with database.driver.cursor("pages", binary=True) as cursor:
        yield from cursor.execute(query, [list(report_ids)])
