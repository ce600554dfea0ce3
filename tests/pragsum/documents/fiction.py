"""Fictional reports: a block a line, " | " between cells, and "---" between pages."""

from textwrap import dedent

from pragsum.documents.model import Block, Document


def report(text, language="en", gap="\t", **details):
    blocks = [
        Block("table_row" if " | " in line else "paragraph", line.replace(" | ", gap), page)
        for page, lines in enumerate(dedent(text).split("---"), 1)
        for line in map(str.strip, lines.splitlines())
        if line
    ]
    return Document(tuple(blocks), language, **details)
