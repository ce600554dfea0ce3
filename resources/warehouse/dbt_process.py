"""The process in which dbt runs. It loads dbt, and builds once a line of arguments comes.

Loading takes seconds, which pass while the record is being exported.
"""

import gc
import json
import sys


def main() -> int:
    # The process is short, and collecting costs a fifth of its time.
    gc.disable()
    from dbt.cli.main import dbtRunner

    if not (arguments := sys.stdin.readline()):
        return 1
    outcome = dbtRunner().invoke(json.loads(arguments))
    if not outcome.success:
        print(outcome.exception or "")
        return 1
    print(sum(node.status == "pass" for node in outcome.result))  # type: ignore[union-attr]
    return 0


if __name__ == "__main__":
    status = main()
    # Python would collect once more on exit.
    gc.freeze()
    sys.exit(status)
