from contextlib import closing

from starlette.applications import Starlette
from starlette.testclient import TestClient

from orchestration.pages.routes import page_routes
from orchestration.pages.visits import Site
from resources.home.layout import Home
from resources.home.setup import prepare_home


def test_an_empty_home_says_what_to_do_even_while_its_settings_have_a_fault(tmp_path):
    prepare_home(home := Home(tmp_path / "home"))
    site = Site(home)
    with closing(site.pool), closing(site.printer):
        client = TestClient(Starlette(routes=page_routes(site)))
        assert str(home.root / "inbox") in client.get("/companies").text
        (home.root / "pragsum.toml").write_text("no_such = 1")
        assert "No reports yet" in client.get("/companies").text
        assert "once the first reports have been read" in client.get("/methods").text
        assert "nothing to search yet" in client.get("/search?q=debt").text
