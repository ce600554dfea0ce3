import re
import tomllib
from pathlib import Path

from docs.reference import PAGES
from orchestration.cli.commands import COMMANDS

ROOT = Path(__file__).parents[1]


def test_the_settings_and_tables_pages_are_what_make_docs_writes():
    assert [path.name for path, page in PAGES.items() if path.read_text() != page()] == []


def test_every_command_is_documented():
    usage = (ROOT / "docs" / "usage.md").read_text()
    assert [name for name in COMMANDS if f"`pragsum {name}" not in usage] == []


def test_every_link_leads_somewhere_and_every_page_is_in_the_readme():
    pages = list((ROOT / "docs").glob("*.md"))
    links = [
        page.parent / link
        for page in (ROOT / "README.md", *pages)
        for link in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    ]
    assert [link for link in links if not link.exists()] == []
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in pages if f"(docs/{page.name})" not in readme] == []


def test_every_link_to_a_section_finds_its_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    assert [
        f"{page.name}: {name}#{anchor}"
        for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))
        for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text())
        if anchor not in anchors(page.parent / name if name else page)
    ] == []


def test_the_page_on_installing_lists_the_extras_that_there_are():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    page = (ROOT / "docs" / "install.md").read_text()
    listed = set(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE))
    assert listed == project["optional-dependencies"].keys() - {"dev"}
