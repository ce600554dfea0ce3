import re
from pathlib import Path

from pragsum.settings import Settings
from resources.dbt_project import marts
from tests.support.homes import ask

ROOT = Path(__file__).parents[1]


def test_every_example_query_finds_something_in_the_demo(demo):
    queries = [path.read_text() for path in ROOT.glob("sql/examples/*.sql")]
    assert queries
    assert [query for query in queries if not ask(demo.home, query)] == []


def test_every_table_and_setting_is_documented():
    tables, usage = ((ROOT / "docs" / name).read_text() for name in ("tables.md", "usage.md"))
    assert [mart.name for mart in marts() if f"| `{mart.name}` |" not in tables] == []
    assert [key for _, table in Settings() for key, _ in table if f".{key}`" not in usage] == []


def test_every_link_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    ]
    assert [link for link in links if not link.exists()] == []
