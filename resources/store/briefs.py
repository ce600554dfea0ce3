"""Reports' briefs, their passages and their details."""

import msgspec

from pragsum.briefs.model import Brief
from resources.postgres.database import Database
from resources.store.whole_results import load_whole


def save(database: Database, report_id: str, brief: Brief | None) -> int:
    """None deletes it. Gives the number of rows changed."""
    owner = {"report_id": report_id}
    wholes, passages, details = [], [], []
    if brief:
        wholes = [(msgspec.json.encode(brief),)]
        passages = [
            (position, passage.topic, passage.page, passage.section, passage.text)
            for position, passage in enumerate(brief.passages, start=1)
        ]
        details = [
            (name, str(detail.value), detail.page, detail.text)
            for name, detail in brief.details.items()
            if detail
        ]
    return (
        database.replace_rows("briefs", owner, wholes)
        + database.replace_rows("brief_passages", owner, passages)
        + database.replace_rows("report_details", owner, details)
    )


def load(database: Database, report_id: str) -> Brief | None:
    return load_whole(database, "briefs", Brief, report_id)


def reports_by_topic(database: Database) -> dict[str, int]:
    """How many briefs have a passage on each topic."""
    query = """
        select topic, count(*) from (select distinct topic, report_id from brief_passages) as found
        group by topic order by topic
    """
    return dict(database.rows(query))
