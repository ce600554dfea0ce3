"""Why a result is out of date, in a user's words."""

from resources.store import lineage
from resources.store.lineage import Stale

# For the inputs whose names say too little. Any other goes by its own name, or its asset's.
_INPUTS = {
    "code": "pragsum's code for it",
    "files": "the folder's files",
    "reports/text": "the report's text",
    "reports/title": "the report's title",
    "reports/company": "the company in reports.csv",
    "companies/identities": "a company's name or identifiers",
    "topic finder": "pragsum's finder of topics",
    "the defaults": "the default method",
}


def is_setting(key: str) -> bool:
    """Tells a setting from a result's other inputs, which are tasks or plain words."""
    return "." in key and "/" not in key


def change_of(key: str) -> str:
    return f"{_INPUTS.get(key) or key.partition('/')[0].replace('_', ' ')} changed"


def reasons_for(stale: Stale) -> list[str]:
    before, now = stale.previous_inputs, stale.inputs
    if before is None:
        return ["new report" if stale.report_id else "first build"]
    if before.get(lineage.TRANSIENT):
        return ["could not be made last time"]
    differing = {key: value for key, value in now.items() if before.get(key) != value}
    if stale.report_id and "reports" in differing:
        # Whatever else was made of the report has changed with it, and that tells a user nothing.
        differing = {key: now[key] for key in differing if key == "reports" or is_setting(key)}
    changes = [
        f"setting {key} changed from {before.get(key)} to {value}"
        if is_setting(key)
        else change_of(key)
        for key, value in sorted(differing.items())
    ]
    otherwise = "its result was deleted" if before.get("lost") else "one of its inputs is gone"
    return list(dict.fromkeys(changes)) or [otherwise]
