"""A real Chromium that can reach only this machine."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

_PATIENCE_MS = 90_000


@contextmanager
def chromium():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with sync_playwright() as playwright:
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=program, args=[only_loopback])
        expect.set_options(timeout=_PATIENCE_MS)
        yield browser
        browser.close()


@contextmanager
def watched_page(browser, **options):
    """Fails on a script's error, a dialog, or anything that the page's own policy has blocked."""
    page = browser.new_page(**{"viewport": {"width": 1360, "height": 900}} | options)
    page.set_default_timeout(_PATIENCE_MS)
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    yield page
    page.close()
    assert faults == []


def sticks_out(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
