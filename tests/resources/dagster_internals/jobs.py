"""Small jobs for the contract tests, in a module that Dagster can import by name."""

from contextlib import contextmanager
from types import SimpleNamespace

import dagster as dg
from celery import Task

from resources.dagster_internals.celery_executor import PerRunCeleryExecutor, step_key_of

IN_MEMORY = {"broker": "memory://", "backend": "cache+memory://", "config_source": {}}
SENT, EVENTS = [], []


@dg.asset
def counted():
    return dg.MaterializeResult(metadata={"rows_changed": 3})


@dg.op
def fine():
    return 1


@dg.op(tags={"dagster/priority": -2})
def after(number):
    pass


@dg.op
def explained():
    raise dg.Failure("The cause.")


@dg.op
def crashed():
    raise ValueError("Odd.\nVery odd.")


@dg.op
def interrupted():
    raise dg.DagsterExecutionInterruptedError


@dg.job
def failing():
    fine(), explained(), crashed()


@dg.job
def stopped():
    interrupted()


@contextmanager
def open_queue(planned):
    class RunHere(Task):
        def apply_async(self, args, kwargs, **_):
            SENT.append((key := step_key_of(kwargs), planned.priority_of(key)))
            events = self.apply(args, kwargs, throw=True).result
            return SimpleNamespace(ready=lambda: True, get=lambda: events)

    SENT.append("opened")
    yield {**IN_MEMORY, "task_cls": RunHere}
    SENT.append("closed")


@dg.executor(requirements=dg.multiple_process_executor_requirements())
def celery(_):
    return PerRunCeleryExecutor(open_queue, EVENTS.append)


@dg.job(executor_def=celery)
def on_celery():
    after(fine())
