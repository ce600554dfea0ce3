"""A query as a user gives it: SQL, a file, an example's name, or - for standard input."""

import os
import re
import sys

from pragsum.documents.decoding import WESTERN_CODE_PAGES, decode_text
from pragsum.errors import UnreadableError, UsageError
from pragsum.runtime.paths import expand_user
from resources.support.bundled import bundled_path

EXAMPLES = {path.stem: path for path in sorted(bundled_path("sql").glob("examples/*.sql"))}


def find_query(given: str) -> str:
    is_named_as_file = given.lower().endswith(".sql")
    # Path.is_file raises for a query that is longer than a file's name may be.
    if given == "-" or os.path.isfile(given):  # noqa: PTH113
        return read_query(given)
    if example := EXAMPLES.get(given.removesuffix(".sql")):
        return read_query(str(example))
    if is_named_as_file and not re.search(r"(?i)--|\b(select|from)\s", given):
        return read_query(given)
    return given


def read_query(name: str) -> str:
    try:
        data = sys.stdin.buffer.read() if name == "-" else expand_user(name).read_bytes()
        return decode_text(data, WESTERN_CODE_PAGES)
    except OSError as error:
        raise UsageError(
            f"{name} can't be read: {error.strerror}. The examples are {', '.join(EXAMPLES)}."
        ) from None
    except UnreadableError as error:
        raise UsageError(f"{name}: {error}.") from None
