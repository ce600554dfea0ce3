"""The row of an income statement that holds basic earnings a share from all operations."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pragsum.figures.results import Line, discontinued_rows, read_line, signed
from pragsum.figures.rows import Row, is_data
from pragsum.figures.statement import Statement
from pragsum.figures.vocabulary import Terms


@dataclass(frozen=True, slots=True)
class _Entry:
    row: Row
    # The row and the captions over it, the nearest first.
    context: tuple[Row, ...]


def earnings_per_share(statement: Statement, profit: Line, terms: Terms) -> tuple[Line, str] | None:
    """The line, and the text about it in which its unit may be named."""
    entries = [entry for entry in _entries(statement, terms) if not _has(entry, "adjusted", terms)]
    scopes = [_scope(entry, terms) for entry in entries]
    parts = [read_line(statement, row) for row in discontinued_rows(statement, terms)]
    parts += [
        read_line(statement, entry.row)
        for entry, scope in zip(entries, scopes, strict=True)
        if scope == "discontinued"
    ]
    wanted = ["all_operations", None]
    if all(part and not part.value for part in parts):
        wanted.append("continuing")
    ranked = [
        (_is_diluted(entry, terms), wanted.index(scope), place)
        for place, (entry, scope) in enumerate(zip(entries, scopes, strict=True))
        if scope in wanted
    ]
    if not ranked:
        return None
    entry = entries[min(ranked)[-1]]
    named = next(n for n, row in enumerate(entry.context) if terms["per_share"].search(row.key))
    labels = [row.label.strip(" :–—-•") for row in reversed(entry.context[: named + 1])]
    label = ": ".join(filter(None, labels))
    line = read_line(statement, entry.row, label) or _beside_adjusted(
        statement, entry.row, label, profit
    )
    if not line or len({"." in cell or "," in cell for cell in _amounts(entry.row, statement)}) > 1:
        return None
    line = signed(line, "".join(row.key for row in entry.context[: named + 1]), terms)
    above = statement.rows[: statement.rows.index(entry.context[-1])][-2:]
    nearby = [*entry.context, *(row for row in above if not row.cells[1:])]
    return (line, "\n".join(row.text for row in nearby)) if line else None


def _beside_adjusted(statement: Statement, row: Row, label: str, profit: Line) -> Line | None:
    """Where each year has three columns, earnings a share stand in its first and its total only."""
    if statement.columns.width < 6 or len(row.cells) not in (4, 5):
        return None
    line = read_line(statement, replace(row, cells=row.cells[-3::2]), label)
    if not (line and line.value and line.prior and profit.prior):
        return None
    growth_in_shares = (profit.value / line.value) / (profit.prior / line.prior)
    return replace(line, row=row) if 0.8 < growth_in_shares < 1.3 else None


def _entries(statement: Statement, terms: Terms) -> Iterator[_Entry]:
    captions: tuple[Row, ...] = ()
    previous = None
    for row in statement.rows:
        has_amounts = is_data(row)
        if terms["not_per_share"].search(row.key):
            captions = ()
        elif terms["per_share"].search(row.key):
            if has_amounts:
                yield _Entry(row, (row, *captions))
            else:
                # A caption straight under another is a part of it; one after rows replaces it.
                is_nested = captions and captions[0] is previous
                captions = (row, *captions) if is_nested else (row,)
        elif captions and not has_amounts:
            if terms["title"].search(row.key):
                captions = ()
            elif row.key and _is_qualifier(row, terms):
                captions = (row, *captions[-1:])
        elif captions and _is_qualifier(row, terms):
            yield _Entry(row, (row, *captions))
        elif has_amounts and row.key:
            captions = captions if terms["basic"].search(row.key) else ()
        elif captions:
            yield _Entry(row, (row, *captions))
        previous = row


def _is_qualifier(row: Row, terms: Terms) -> bool:
    return bool(terms["per_share_row"].fullmatch(row.key) or terms["adjusted"].search(row.key))


def _scope(entry: _Entry, terms: Terms) -> str | None:
    for row in entry.context:
        if terms["both"].search(row.key):
            return "all_operations"
        for scope in ("discontinued", "continuing", "all_operations"):
            if terms[scope].search(row.key):
                return scope
    return None


def _is_diluted(entry: _Entry, terms: Terms) -> bool:
    for row in entry.context:
        if terms["basic"].search(row.key):
            return False
        if terms["diluted"].search(row.key):
            return True
    return False


def _has(entry: _Entry, kind: str, terms: Terms) -> bool:
    return any(terms[kind].search(row.key) for row in entry.context)


def _amounts(row: Row, statement: Statement) -> list[str]:
    """The last cells with digits: a note number taken for an amount lacks the others' decimals."""
    cells = row.cells[-statement.columns.periods :]
    return [cell for cell in cells if any(map(str.isdigit, cell))]
