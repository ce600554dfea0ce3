"""The subcommands, grouped by who uses them, as the guides are. Each is a module here with
`execute`, and `add_arguments` if it takes more than `--home`."""

GROUPS = {
    "For someone with a report to read": {
        "brief": "give a one-page brief of each report, with every line cited",
        "statements": "show a report's three financial statements, line by line",
        "compare": "show what changed between two annual reports of one company",
        "check": "check each sentence of a draft against a report",
        "summarize": "summarize reports, or other documents, in their own words",
        "enrich": "explain the financial jargon in a file",
    },
    "For reading across the reports in a home": {
        "serve": "open the reports in a browser, and read new ones as they land",
        "search": "find the pages that answer a question",
        "sql": "query the figures, warnings and scores with SQL",
        "export": "write the companies, financials and warnings to an Excel file",
    },
    "For an ops team that runs a home": {
        "run": "read new and changed reports, and update all their results",
        "status": "show pending work and failures; exit 1 if any needs attention",
        "trace": "show what a report's brief and summaries were made from",
        "retry": "read the files that failed again",
        "remove": "delete a report and all its results from a home",
        "setup": "download Postgres and Tesseract ahead of time",
        "worker": "take a share of each run's work, as one machine of a cluster",
    },
    "For a researcher who compares methods": {
        "score": "score summaries with ROUGE and other metrics",
        "judge": "have an LLM rate summaries on five qualities",
        "ratings": "export summaries for people to rate, and import the ratings",
        "dashboard": "write the leaderboard of methods as one HTML file",
        "retrain": "train on new references, and use the new models if better",
        "rollback": "go back to the models that were in use before",
        "study": "compare ways to chunk, clean and embed the reports",
        "sentiment": "label sentences with a sentiment model that a home trained",
    },
    "For a first look": {
        "demo": "make a home of fictional reports, and show its results",
    },
}
COMMANDS = {name: summary for group in GROUPS.values() for name, summary in group.items()}
