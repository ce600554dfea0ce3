"""`pragsum study`."""

import json
from argparse import ArgumentParser, Namespace

from assets.graph import GRAPH, planner_for
from orchestration.cli.arguments import add_home, add_json
from pragsum.rendering.terminal import table
from resources.home.setup import existing_home
from resources.planning.pipeline import open_pipeline
from resources.store import study as store
from resources.store.task_names import WAREHOUSE


def add_arguments(parser: ArgumentParser) -> None:
    add_json(parser)
    add_home(parser)


def execute(arguments: Namespace) -> int:
    home = existing_home(arguments.home)
    from orchestration.launch import launch

    with open_pipeline(home) as pipeline:
        labels = {"labelled_chunks", *GRAPH.ancestors_of("labelled_chunks")}
        if behind := labels.intersection(planner_for(pipeline).plan().assets):
            launch(pipeline, behind).raise_faults()
        # Here too, so that a home with nothing to study is a wrong call and not a failed run.
        store.samples(pipeline.database, pipeline.settings.study)
        launched = launch(pipeline, None, job="study")
        launched.raise_faults()
        rows = store.of_run(pipeline.database, launched.run_id)
        # Anything else that is pending may train, and a study leaves the models alone.
        if planner_for(pipeline).plan().assets == [WAREHOUSE]:
            launch(pipeline, {WAREHOUSE}).raise_faults()
            kept = "It is in the table retrieval_study."
        else:
            kept = "The next `pragsum run` puts it in the table retrieval_study."
    if arguments.json:
        for row in rows:
            print(json.dumps(row._asdict(), default=str))
    else:
        print(table(store.HEADER, store.shown(rows)))
        print(
            f"\nJudged on {rows[0].reports:,} {rows[0].split} reports, after learning from "
            f"{rows[0].training_reports:,}. {kept}"
        )
    return 0
