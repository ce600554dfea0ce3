"""Dagster's daemon, without a traceback in its log for each tick that fails on purpose."""

import logging


class TickError(Exception):
    """A fault of the home, such as a bad setting. It fails each tick until it is mended."""


def _is_news(record: logging.LogRecord) -> bool:
    raised = record.exc_info[1] if record.exc_info else ""
    return TickError.__name__ not in f"{record.getMessage()} {raised}"


if __name__ == "__main__":
    from dagster._daemon.cli import main

    for daemon in ("SensorDaemon", "SchedulerDaemon"):
        logging.getLogger(f"dagster.daemon.{daemon}").addFilter(_is_news)
    main()
