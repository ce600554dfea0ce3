import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient
from starlette.websockets import WebSocket, WebSocketDisconnect

from orchestration.serving.app import build_app
from resources.home.access_token import access_token, token_file
from resources.home.layout import Home
from resources.home.previews import save_preview

OWN = "http://127.0.0.1:3000"
PAGE = {"accept": "text/html"}


async def behind_the_check(scope, receive, send):
    if scope["type"] == "websocket":
        await (connection := WebSocket(scope, receive, send)).accept()
        await connection.send_text("in")
    else:
        await PlainTextResponse("in")(scope, receive, send)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


@pytest.fixture
def visitor(home):
    app = build_app(home, behind_the_check, ["pragsum.example.com"])
    return TestClient(app, base_url=OWN, follow_redirects=False)


@pytest.fixture
def owner(home, visitor):
    visitor.get(f"/?token={access_token(home)}", headers=PAGE)
    return visitor


def gets_a_websocket(client, **headers):
    try:
        with client.websocket_connect("ws://127.0.0.1:3000/graphql", headers=headers) as connection:
            return connection.receive_text() == "in"
    except WebSocketDisconnect:
        return False


@pytest.mark.parametrize("path", ["/", "/graphql", "/previews/x", "/?token=", "/?token=wröng"])
@pytest.mark.parametrize(
    "headers", [{}, {"authorization": "Bearer "}, {"authorization": "Basic x"}]
)
def test_nothing_is_answered_without_the_token(visitor, path, headers):
    assert {visitor.request(how, path, headers=headers).status_code for how in ("GET", "POST")} == {
        401
    }
    assert not gets_a_websocket(visitor, **headers)


def test_the_link_gives_a_cookie_that_scripts_cant_read_and_leaves_the_address(home, visitor):
    token = access_token(home)
    answer = visitor.get(f"{OWN}//runs?view=all&token={token}", headers=PAGE)
    assert (answer.status_code, answer.headers["location"]) == (303, "/runs?view=all")
    cookie = answer.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and token not in cookie
    assert visitor.post("/graphql", headers={"origin": OWN}).text == "in"
    assert gets_a_websocket(visitor, origin=OWN)


@pytest.mark.parametrize("scheme", ["Bearer", "token"])
def test_a_script_sends_the_token_in_a_header_or_the_address(home, visitor, scheme):
    header = {"authorization": f"{scheme} {access_token(home)}"}
    assert visitor.post("/graphql", headers=header).text == "in"
    assert gets_a_websocket(visitor, **header)
    assert visitor.get(f"/server_info?token={access_token(home)}").text == "in"


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example:3000", "origin": "http://other.example:3000"},
        {"host": "127.0.0.1.other.example"},
        {"host": "[bad"},
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:3001"},
        {"origin": "null"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "image"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "iframe", **PAGE},
    ],
)
def test_another_host_or_site_is_refused_even_with_the_cookie(owner, headers):
    assert owner.get("/", headers=headers).status_code == 403
    assert owner.post("/graphql", headers=headers).status_code == 403
    assert not gets_a_websocket(owner, **headers)


def test_a_link_from_elsewhere_opens_a_page_but_changes_nothing(owner):
    link = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document", **PAGE}
    assert owner.get("/runs", headers=link).text == "in"
    assert owner.get("/notebook?path=x.ipynb", headers=link).status_code == 404
    assert owner.get("/graphql?query=%6Dutation{x}").status_code == 403


@pytest.mark.parametrize("address", ["https://pragsum.example.com", "http://localhost:8080"])
def test_the_runbooks_proxy_and_a_tunnel_get_through(home, visitor, address):
    headers = {"host": address.partition("://")[2], "origin": address}
    headers["authorization"] = f"Bearer {access_token(home)}"
    assert visitor.post("/graphql", headers=headers).text == "in"
    assert gets_a_websocket(visitor, **headers)
    # The proxy adds the token to every request, whichever page made it.
    assert not gets_a_websocket(visitor, **headers | {"origin": "https://other.example"})


def test_the_token_is_private_lasts_and_is_replaced_if_it_was_exposed(home):
    first = access_token(home)
    assert (access_token(home), token_file(home).stat().st_mode & 0o777) == (first, 0o600)
    token_file(home).chmod(0o644)
    assert access_token(home) != first
    token_file(home).write_text("")
    assert len(access_token(home)) == len(first)


def test_a_preview_shows_a_reports_markup_as_text(home, owner):
    url = save_preview(home, "chunks-preview", "| a |\n|---|\n| <script>alert(1)</script> |")
    assert "<td>&lt;script&gt;" in owner.get(url).text
    assert owner.get("/previews/none").status_code == 404
