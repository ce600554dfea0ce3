"""Watches what each task reads while it makes a report's result, and compares its declaration."""

import os
import re
import shutil
import sys
import threading
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest import mock

import pytest
from sqlalchemy import Engine, event

import pragsum
from assets.graph import GRAPH
from assets.step import Step
from pragsum.settings import Settings
from pragsum.settings.table import Table
from pragsum.summarizers import METHODS
from resources.home.layout import Home
from resources.warehouse.dbt_project import source_tables
from tests.support.homes import configure, settle
from tests.support.llm_server import quoting, scripted_server

PACKAGE = Path(pragsum.__file__).parent
# Code whose version is an asset's. A task that runs it again depends on that asset.
CODE_OF_ASSETS = {
    "outline/building.py": "outlines",
    "figures/__init__.py": "statements",
    "red_flags/__init__.py": "key_figures",
}
MODELS = {
    "Profile.embedder": "embedder",
    "Profile.prototypes": "prototype",
    "Profile.ranker": "ranker",
}
TABLE_NAMES = {type(table): name for name, table in Settings()}
# These change no result, or are in the name of the task that reads them.
NOT_INPUTS = re.compile(r"embedder\.trust_remote_code|(llm|abstractive|seq2seq)\.\w+")


def writers(table):
    """The assets that write it. Bookkeeping such as `lineage` has none."""
    if table.startswith("vectors_"):
        return {"chunk_embeddings"}
    return {*source_tables().get(table, ()), {"documents": "reports"}.get(table, table)} & {
        *GRAPH.assets
    }


class Reads:
    def __init__(self):
        self.by_task = defaultdict(set)
        self.declared = {}
        self.current = set()

    @contextmanager
    def of(self, task_name):
        self.current = self.by_task[task_name]
        sys.setprofile(self.note_call)
        threading.setprofile(self.note_call)
        try:
            yield
        finally:
            sys.setprofile(None)
            threading.setprofile(None)
            self.current = set()

    def note_call(self, frame, kind, _):
        code = frame.f_code
        if kind == "call" and code.co_filename.startswith(str(PACKAGE)) and code.co_name[0] != "<":
            file = code.co_filename[len(str(PACKAGE)) + 1 :]
            if file in CODE_OF_ASSETS:
                self.current.add(("code", CODE_OF_ASSETS[file]))
            elif file.startswith("topics/"):
                self.current.add(("input", "topic finder"))
            elif code.co_qualname == "Method.__call__":
                self.current.add(("method", frame.f_locals["self"].name))
            # The starter's models belong to the release, and not to the home.
            elif code.co_qualname in MODELS and frame.f_locals["self"].home:
                self.current.add(("model", MODELS[code.co_qualname]))

    def note_query(self, _connection, _cursor, statement, *_):
        for table in re.findall(r"\b(?:from|join) (\w+)", statement):
            self.current.add(("table", table))

    def note_setting(self, table, key):
        if type(table) in TABLE_NAMES and key in type(table).model_fields:
            self.current.add(("setting", f"{TABLE_NAMES[type(table)]}.{key}"))
        return object.__getattribute__(table, key)

    def undeclared(self, task, recipe):
        named = {each.asset for each in (*task.rows, *task.optional_rows, *task.home_results)}
        named.add(task.asset)
        upstream = named.union(*map(GRAPH.ancestors_of, named - {task.asset}))
        is_declared = {
            "code": lambda asset: asset in named,
            "input": lambda key: key in recipe,
            "model": lambda asset: asset in named,
            "method": lambda name: f"/{name}" in task.name or f"method {name}" in recipe,
            "setting": lambda key: key in recipe or NOT_INPUTS.fullmatch(key),
            "table": lambda name: not writers(name) or upstream & writers(name),
        }
        return {
            (kind, name) for kind, name in self.by_task[task.name] if not is_declared[kind](name)
        }


@pytest.fixture(scope="module")
def reads(demo, tmp_path_factory):
    """Of a run over one report with a reference, by every method that needs no large model."""
    reads, update_reports = Reads(), Step.update_reports
    home = Home(tmp_path_factory.mktemp("reads"))
    for folder in ("inbox", "references"):
        (home.root / folder).mkdir()
        for file in (demo.home.root / folder).glob("alderwick_brewery_2024*"):
            shutil.copy(file, home.root / folder)

    def watched(step, load, make, save, *, task=None, **options):
        declared = step.task(task)
        reads.declared[declared.name] = declared, step.planner.recipe(declared)

        def watch(step):
            return reads.of(declared.name)(step)

        options |= {"in_workers": False, "threads": 1}
        update_reports(step, watch(load), watch(make), save, task=task, **options)

    methods = [name for name, method in METHODS.items() if method.needs != "transformer"]
    methods.append("abstractive:selection=prototype,style=declaration")
    with (
        mock.patch.dict(os.environ),
        pytest.MonkeyPatch.context() as patch,
        scripted_server(quoting) as server,
    ):
        llm = f'llm.url = "{server.url}"\nllm.model = "scripted"'
        configure(home, f"summaries.methods = {methods}\n{llm}")
        patch.setattr(Step, "update_reports", watched)
        patch.setattr(Table, "__getattribute__", lambda table, key: reads.note_setting(table, key))
        event.listen(Engine, "before_cursor_execute", reads.note_query)
        try:
            settle(home)
        finally:
            event.remove(Engine, "before_cursor_execute", reads.note_query)
    return reads


def test_every_task_declares_all_that_it_reads(reads):
    found = {name: reads.undeclared(*declared) for name, declared in reads.declared.items()}
    assert {name: inputs for name, inputs in found.items() if inputs} == {}


def test_no_task_works_out_again_what_another_has_stored(reads):
    ran = {
        (task, code)
        for task, read in reads.by_task.items()
        for kind, code in read
        if kind == "code"
    }
    assert ran == {(asset, asset) for asset in CODE_OF_ASSETS.values()}


def test_an_input_of_each_kind_is_noticed_when_it_is_left_out(reads):
    missed = set()
    for task, _ in reads.declared.values():
        missed |= reads.undeclared(replace(task, rows=(), optional_rows=(), home_results=()), {})
    assert missed >= {
        ("input", "topic finder"),
        ("model", "ranker"),
        ("method", "ranked"),
        ("setting", "retrieval.top_k"),
        ("table", "reports"),
    }
