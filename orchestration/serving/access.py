"""Lets in only those who have the home's token, and no request that another site's page makes."""

import hmac
from collections.abc import Iterable
from urllib.parse import quote, urlencode, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from resources.dagster_internals.webserver import GRAPHQL_PATH

_LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
_COOKIE_SECONDS = 30 * 24 * 3600
_POLICY_VIOLATION = 1008
_UNKNOWN_HOST = (
    "pragsum does not answer to this host name. Behind a proxy, start it with "
    "`pragsum serve --allow-host NAME`."
)
_OTHER_SITE = "pragsum does not answer requests that another site's page makes."
_NO_TOKEN = (
    "Open the link that `pragsum serve` printed. A script sends the header "
    "`Authorization: Bearer TOKEN`. The token is in the home's .state/serve-token."
)


class AccessControl:
    """ASGI middleware for every request and WebSocket, whatever its route."""

    def __init__(self, app: ASGIApp, token: str, allowed_hosts: Iterable[str] = ()) -> None:
        self._app, self._token = app, token
        self._hosts = {*_LOOPBACK_NAMES, *allowed_hosts}
        # A browser shares cookies among a host's ports, so each home's has a name of its own.
        self._cookie_name = f"pragsum-{_derive(token, 'name')[:8]}"
        self._cookie_value = _derive(token, "session")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app if scope["type"] == "lifespan" else self._choose(HTTPConnection(scope))
        await app(scope, receive, send)

    def _choose(self, request: HTTPConnection) -> ASGIApp:
        if host_name(request.headers.get("host", "")) not in self._hosts:
            return _refusal(request, 403, _UNKNOWN_HOST)
        if _is_from_another_site(request):
            return _refusal(request, 403, _OTHER_SITE)
        if _equals(request.query_params.get("token"), self._token):
            return self._log_in(request)
        return self._app if self._is_logged_in(request) else _refusal(request, 401, _NO_TOKEN)

    def _is_logged_in(self, request: HTTPConnection) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() in ("bearer", "token") and _equals(given.strip(), self._token):
            return True
        return _equals(request.cookies.get(self._cookie_name), self._cookie_value)

    def _log_in(self, request: HTTPConnection) -> ASGIApp:
        """Answers the link with a cookie. A browser is sent on to the address without the token."""
        app = _redirect_without_token(request) if _wants_a_page(request) else self._app
        secure = "; Secure" if request.scope["scheme"] == "https" else ""
        cookie = (
            f"{self._cookie_name}={self._cookie_value}; Max-Age={_COOKIE_SECONDS}; Path=/; "
            f"HttpOnly; SameSite=Lax{secure}"
        )

        async def with_cookie(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_cookie(message: Message) -> None:
                if message["type"] == "http.response.start":
                    MutableHeaders(scope=message).append("set-cookie", cookie)
                await send(message)

            await app(scope, receive, send_cookie)

        return with_cookie


def _redirect_without_token(request: HTTPConnection) -> Response:
    query = urlencode([item for item in request.query_params.multi_items() if item[0] != "token"])
    # With two slashes it would name another host.
    path = "/" + quote(request.scope["path"].lstrip("/"))
    return RedirectResponse(f"{path}?{query}" if query else path, 303)


def host_name(address: str) -> str | None:
    """The name in "NAME:PORT" or in a URL, in lower case."""
    try:
        return urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return None


def _is_from_another_site(request: HTTPConnection) -> bool:
    """Another port of this host counts too, though browsers send the cookie with its requests."""
    headers = request.headers
    if "origin" in headers:
        return headers["origin"].partition("://")[2].lower() != headers["host"].lower()
    if request.scope["path"] == GRAPHQL_PATH and "mutation" in request.query_params.get(
        "query", ""
    ):
        # An image or a link can send this, and an older browser would not say from where.
        return True
    if headers.get("sec-fetch-site", "none") in ("none", "same-origin"):
        return False
    # A link may lead here, as the page that holds it can't read what then opens.
    return not (headers.get("sec-fetch-dest") == "document" and _wants_a_page(request))


def _wants_a_page(request: HTTPConnection) -> bool:
    return request.scope.get("method") == "GET" and "text/html" in request.headers.get("accept", "")


def _refusal(request: HTTPConnection, status: int, message: str) -> ASGIApp:
    if request.scope["type"] == "websocket":
        return WebSocketClose(_POLICY_VIOLATION)
    challenge = {"www-authenticate": "Bearer"} if status == 401 else None
    return PlainTextResponse(f"{message}\n", status, challenge)


def _derive(token: str, purpose: str) -> str:
    return hmac.new(token.encode(), purpose.encode(), "sha256").hexdigest()


def _equals(given: str | None, secret: str) -> bool:
    return hmac.compare_digest((given or "").encode(errors="replace"), secret.encode())
