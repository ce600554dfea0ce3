"""The row of an income statement that holds basic earnings a share from all operations."""

from collections.abc import Iterator
from dataclasses import replace

from pragsum.figures.lines import Line, read_line, signed
from pragsum.figures.profit import discontinued_rows
from pragsum.figures.rows import Row, is_data
from pragsum.figures.statement import Statement
from pragsum.text.patterns import Terms

# A row of amounts a share and the captions over it, the nearest first.
Entry = tuple[Row, ...]


def earnings_per_share(
    statement: Statement, profit: Line, terms: Terms
) -> tuple[Line, list[str]] | None:
    """The line, and the texts in which its unit may be named, the nearest first."""
    scoped = [
        (entry, _scope(entry, terms))
        for entry in _entries(statement, terms)
        if not any(terms["adjusted"].search(row.key) for row in entry)
    ]
    stopped = [entry[0] for entry, scope in scoped if scope == "discontinued"]
    parts = [read_line(statement, row) for row in discontinued_rows(statement, terms) + stopped]
    wanted = ["all_operations", None]
    if all(part and not part.value for part in parts):
        wanted.append("continuing")
    scoped = [(entry, scope) for entry, scope in scoped if scope in wanted]
    if not scoped:
        return None
    entry, scope = min(scoped, key=lambda one: (_is_diluted(one[0], terms), wanted.index(one[1])))
    line = _read(statement, entry, profit, terms)
    if line and scope == "continuing" and any(part and part.prior for part in parts):
        line = replace(line, prior=None)
    above = statement.rows[: statement.rows.index(entry[-1])][-2:]
    context = [row.text for row in (*entry, *(row for row in above if not is_data(row)))]
    return (line, context) if line else None


def _read(statement: Statement, entry: Entry, profit: Line, terms: Terms) -> Line | None:
    row = entry[0]
    named = next(n for n, one in enumerate(entry) if terms["per_share"].search(one.key))
    captions = entry[named:0:-1]
    line = read_line(statement, row, *captions)
    if not line and statement.columns.width >= 6 and len(row.cells) in (4, 5):
        # Each year has three columns, and earnings a share stand in its first and its total only.
        line = read_line(statement, replace(row, cells=row.cells[-3::2]), *captions)
        line = line if line and _has_steady_shares(line, profit) else None
    # A note's number, taken for an amount where a cell is empty, lacks the others' decimals.
    amounts = [cell for cell in row.cells[-statement.columns.periods :] if cell.strip("$£€-–—")]
    if not line or len({"." in cell or "," in cell for cell in amounts}) > 1:
        return None
    return signed(line, terms)


def _has_steady_shares(line: Line, profit: Line) -> bool:
    if not (line.value and line.prior and profit.prior):
        return False
    return 0.8 < (profit.value / line.value) / (profit.prior / line.prior) < 1.3


def _entries(statement: Statement, terms: Terms) -> Iterator[Entry]:
    captions: Entry = ()
    previous = None
    for row in statement.rows:
        is_named = terms["per_share"].search(row.key)
        is_qualifier = captions and (
            terms["per_share_row"].fullmatch(row.key) or terms["adjusted"].search(row.key)
        )
        if terms["not_per_share"].search(row.key):
            captions = ()
        elif is_data(row):
            if is_named or is_qualifier or (captions and not row.key):
                yield row, *captions
            elif not (terms["basic"].search(row.key) or terms["discontinued"].search(row.key)):
                captions = ()
        elif is_named:
            # A caption straight under another is a part of it; one after rows replaces it.
            captions = (row, *captions) if captions and captions[0] is previous else (row,)
        elif terms["title"].search(row.key):
            captions = ()
        elif is_qualifier:
            captions = (row, *(one for one in captions if terms["per_share"].search(one.key)))
        previous = row


def _scope(entry: Entry, terms: Terms) -> str | None:
    for row in entry:
        if terms["both"].search(row.key):
            return "all_operations"
        for scope in ("discontinued", "continuing", "all_operations"):
            if terms[scope].search(row.key):
                return scope
    return None


def _is_diluted(entry: Entry, terms: Terms) -> bool:
    for row in entry:
        if terms["basic"].search(row.key):
            return False
        if terms["diluted"].search(row.key):
            return True
    return False
