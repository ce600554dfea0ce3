"""The subcommands. Each is a module here with `execute`, and `add_arguments` if it takes more
than `--home`."""

COMMANDS = {
    "demo": "run on the fictional sample reports",
    "brief": "give one cited page on each report: warnings, figures and five topics",
    "summarize": "summarize files or folders, offline and with no database",
    "statements": "read a report's three financial statements, line by line",
    "compare": "show what changed between two annual reports of one company",
    "run": "bring a home's summaries, scores and tables up to date",
    "serve": "serve Dagster's UI on this machine, and summarize reports as they land",
    "status": "show a home's counts, pending work and failures; exit 1 if it needs attention",
    "sql": "query a home's metrics.duckdb",
    "search": "find passages across a home's reports",
    "trace": "show what a report's summaries were made from",
    "retry": "read failed files again",
    "remove": "delete a report's text, vectors and summaries everywhere",
    "retrain": "train on the present references, and promote a model that is better",
    "rollback": "return to the previous models",
    "worker": "work on the batches of a cluster's runs",
    "score": "score summaries against references and their source, with no database",
    "judge": "have an LLM rate summaries on five qualities (SummQQ)",
    "ratings": "export a blind sheet for people to rate, and import their ratings",
    "study": "compare ways to chunk, clean and embed, on a home's references",
    "dashboard": "write a home's results as one HTML file",
    "enrich": "explain the jargon in a file's sentences",
    "sentiment": "label sentences with a home's trained sentiment model",
    "setup": "fetch Postgres and Tesseract ahead of time",
}
