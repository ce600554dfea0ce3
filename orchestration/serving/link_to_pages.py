"""Adds a link to the readers' pages to Dagster's UI, which has no setting for one."""

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from orchestration.pages.addresses import COMPANIES

_LINK = (
    f'<a href="{COMPANIES}" style="position:fixed;right:16px;bottom:12px;z-index:10;'
    "padding:5px 12px;border-radius:14px;background:#0b62a4;color:#fff;text-decoration:none;"
    'font:13px system-ui,sans-serif">Read the reports</a>'
).encode()


def with_link_to_pages(dagster_ui: ASGIApp) -> ASGIApp:
    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        is_page = False

        async def send_with_link(message: Message) -> None:
            nonlocal is_page
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if is_page := headers.get("content-type", "").startswith("text/html"):
                    del headers["content-length"]
            elif is_page and message["type"] == "http.response.body":
                message["body"] = message.get("body", b"").replace(b"</body>", _LINK + b"</body>")
            await send(message)

        await dagster_ui(scope, receive, send_with_link)

    return app
