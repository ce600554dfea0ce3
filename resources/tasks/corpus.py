"""The tasks that describe and filter a corpus."""

from resources.tasks.task import Task

TASKS: tuple[Task, ...] = ()
