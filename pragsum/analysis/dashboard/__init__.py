"""One HTML file that needs nothing else: the charts' library, the results and each report."""

import base64
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec

from pragsum.runtime.extras import import_extra

_HERE = Path(__file__).parent
_SCRIPTS = ("elements.js", "charts.js", "reports.js", "main.js")


def render(results: Mapping[str, object], pages: Iterable[tuple[int, bytes]]) -> Iterator[str]:
    """In pieces. Each page has its report's index, and is unpacked only when it is looked at."""
    charts = import_extra("plotly.offline", "dashboard").get_plotlyjs()

    yield _read("page.html").replace("/* style.css */", _read("style.css"))
    # With no "<", no text of a user's can end the element.
    data = msgspec.json.encode(results).decode().replace("<", "\\u003c")
    yield f'<script type="application/json" id="results">{data}</script>\n'
    yield f"<script>{charts}</script>\n"
    # Before the pages, so that the charts show while those are still being read.
    yield f"<script>{''.join(map(_read, _SCRIPTS))}</script>\n"
    for index, page in pages:
        packed = base64.b64encode(page).decode()
        yield f'<script type="text/plain" id="page-{index}">{packed}</script>\n'
    yield "</body>\n</html>\n"


def _read(name: str) -> str:
    return (_HERE / name).read_text("utf-8")
