"""The tasks that compare methods."""

from resources.tasks.task import Task

TASKS: tuple[Task, ...] = ()
