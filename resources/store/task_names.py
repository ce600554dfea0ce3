"""The names in `lineage` that are needed below the assets, which declare the tasks themselves."""

from pragsum.metrics.groups import Group

# Results that the task `reports` records beside its own: a report's text alone; the heading of its
# summary file, where that differs from what was read; a bad entry in a file of several; and
# scanned pages that could not be read.
TEXT = "reports/text"
TITLE = "reports/title"
ENTRY = "reports/entry"
UNREAD_PAGES = "reports/pages"
# The name and the company that the user has given a report.
COMPANY = "reports/company"
# Each method has a task under the first name, and each costly metric under the second.
SUMMARIES_BY_METHOD = "summaries/by"
COSTLY_SCORES = "scores/metric"
OUTLINES = "outlines"
STATEMENTS = "statements"
KEY_FIGURES = "key_figures"
BRIEFS = "briefs"
CHANGES = "changes"
WAREHOUSE = "warehouse"


def scoring_task(group: Group) -> str:
    return f"{COSTLY_SCORES}/{group.name}" if group.uses else "scores"
