"""The tasks that serve the LLM's methods."""

from resources.tasks.task import Task

TASKS: tuple[Task, ...] = ()
