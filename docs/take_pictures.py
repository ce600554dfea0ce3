"""Takes the manual's pictures of a served demo: python -m docs.take_pictures LINK

LINK is the first that `pragsum serve --home pragsum-demo` prints.
"""

import shutil
import sys
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import sync_playwright

_IMAGES = Path(__file__).with_name("images")


def main(link: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 900})
        page.goto(link)
        page.goto(urljoin(link, "/reports/pdf/tarnwell_cycles_2024"))
        page.locator(".warning a").dispatch_event("click")
        page.wait_for_selector(".sheet mark")
        page.evaluate("document.activeElement.blur()")
        page.screenshot(path=_IMAGES / "pages.png")
        page.goto(urljoin(link, "/methods"))
        page.wait_for_selector(".track i")
        page.screenshot(path=_IMAGES / "dashboard.png", full_page=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
