"""Drives a home as a user does, and looks into it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil

from assets.graph import planner_for
from resources.warehouse.queries import query_warehouse

PRAGSUM = str(Path(sys.executable).with_name("pragsum"))


def pragsum(*arguments, env=None, cwd=None):
    result = subprocess.run(
        [PRAGSUM, *map(str, arguments)],
        env=os.environ | (env or {}),
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def ask(home, query):
    return query_warehouse(home, query).rows


def settle(home):
    """Runs what the planner asks for, short of the slow warehouse. Gives each asset's new rows."""
    from orchestration.launch import launch
    from resources.planning.pipeline import open_pipeline

    with open_pipeline(home) as pipeline:
        assets = set(planner_for(pipeline).plan().assets) - {"warehouse"}
        if not assets:
            return {}
        launched = launch(pipeline, assets)
        assert not launched.faults
        query = "select asset, rows_changed from rebuilds where run_id = :run_id"
        return dict(pipeline.database.rows(query, run_id=launched.run_id))


def record(home, query, **values):
    from resources.planning.pipeline import open_pipeline

    with open_pipeline(home) as pipeline:
        return pipeline.database.rows(query, **values)


def configure(home, text):
    """Keeps the demo's word limit, and waits for no file to settle, unless told otherwise."""
    usual = {"summaries.words": 400, "watch.quiet_seconds": 0}
    lines = [f"{key} = {value}\n" for key, value in usual.items() if key not in text]
    (home.root / "pragsum.toml").write_text("".join(lines) + text)


def processes_in(home):
    """Those that work in the home's folder, or were told of it."""
    found = []
    for process in psutil.process_iter(["cwd", "cmdline", "status"]):
        seen = " ".join([process.info["cwd"] or "", *(process.info["cmdline"] or [])])
        if str(home.root) in seen and process.info["status"] != psutil.STATUS_ZOMBIE:
            found.append(seen)
    return found
