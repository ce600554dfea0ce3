"""The tasks of the knowledge base and the sentiment experiments."""

from resources.tasks.task import Task

TASKS: tuple[Task, ...] = ()
