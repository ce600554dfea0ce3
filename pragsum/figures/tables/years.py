"""The years that a text names, as a table's header writes them."""

import re
from functools import lru_cache

# "2022/23" is the year that ends in 2023; "31.12.23" and "FY23" name it by two digits.
_YEAR = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d[/–-](?:20)?(\d\d)(?![\d./-])|(?:19|20)(\d\d)\d?(?!\d|[.,]\d\d?\b(?!\.))"
    r"|[0-3]?\d[./-](?:[01]?\d|[^\W\d]{3,4})[./-](\d\d)(?![./-]?\d)|(?:FY|fy) ?(\d\d)(?!\d))"
)
PERIOD_START = re.compile(r"\d\d?[./]\d\d?(?:[./](?:\d{2,4})?)? ?[-–] ?(?=\d|$)")
Years = tuple[int, ...]


@lru_cache(4096)
def years_in(text: str) -> Years:
    if not (found := _YEAR.findall(text)):
        return ()
    if len(found) > 1:
        found = _YEAR.findall(PERIOD_START.sub("", text))
    years = (int("".join(groups)) for groups in found)
    return tuple(year + (1900 if year > 70 else 2000) for year in years)
