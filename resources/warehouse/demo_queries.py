"""What `pragsum demo` shows from the warehouse."""

EXAMPLE = "select path from reports where split = 'test' and language = 'en' order by path limit 1"
LEADERBOARD = """
    pivot (from leaderboard where metric in ('rouge1', 'rouge2', 'rougeL', 'fns_rouge2'))
    on metric using first(value) group by language, method, reports
    order by reports desc, language, fns_rouge2 desc
"""
