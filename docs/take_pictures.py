"""Takes the manual's pictures, of a demo that is made and served for them: `make pictures`."""

import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import Page, sync_playwright

_IMAGES = Path(__file__).with_name("images")
_PRAGSUM = Path(sys.executable).with_name("pragsum")
_TIMEOUT_MS = 180_000
_COLORS = 128


@contextmanager
def served_demo() -> Iterator[str]:
    """Yields the link to its pages."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = str(unused.getsockname()[1])
    with TemporaryDirectory() as folder:
        home = ["--home", Path(folder, "pragsum-demo")]
        subprocess.run([_PRAGSUM, "demo", *home], check=True, stdout=subprocess.DEVNULL)
        command = [_PRAGSUM, "serve", "--port", port, *home]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                yield next(line for line in server.stderr if "http://" in line).split()[-1]
            finally:
                server.terminate()
                server.communicate()


def save(page: Page, name: str) -> None:
    """With a palette, the file is a fraction of the screenshot's size."""
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(_COLORS, Image.Quantize.FASTOCTREE).save(_IMAGES / name, optimize=True)


def main() -> None:
    with served_demo() as link, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.set_default_timeout(_TIMEOUT_MS)
        page.goto(link)
        page.goto(urljoin(link, "/reports/pdf/tarnwell_cycles_2024"))
        page.locator(".warning a").dispatch_event("click")
        page.wait_for_selector(".sheet mark")
        page.evaluate("document.activeElement.blur()")
        save(page, "pages.png")
        page.goto(urljoin(link, "/methods"))
        page.wait_for_selector(".track i")
        save(page, "dashboard.png")


if __name__ == "__main__":
    main()
