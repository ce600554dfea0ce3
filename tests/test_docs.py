import re
import shlex
import tomllib
from itertools import takewhile
from pathlib import Path

from docs.write_reference import PAGES
from orchestration.cli.arguments import build_parser
from orchestration.cli.commands import COMMANDS

ROOT = Path(__file__).parents[1]
INDEX = ROOT / "docs" / "README.md"
MANUAL = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]


def test_the_settings_and_tables_pages_are_what_make_docs_writes():
    assert [path.name for path, page in PAGES.items() if path.read_text() != page()] == []


def test_every_command_is_documented():
    usage = (ROOT / "docs" / "reference" / "commands.md").read_text()
    assert [name for name in COMMANDS if f"`pragsum {name}" not in usage] == []


def linked_files(page):
    links = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text())
    return {(page.parent / link).resolve() for link in links}


def test_every_link_leads_somewhere():
    assert [link for page in MANUAL for link in linked_files(page) if not link.exists()] == []


def test_every_page_is_in_the_index():
    pages = {page.resolve() for page in INDEX.parent.rglob("*.md") if page != INDEX}
    assert pages - linked_files(INDEX) == set()


def test_every_link_to_a_section_finds_its_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    assert [
        f"{page.name}: {name}#{anchor}"
        for page in MANUAL
        for name, anchor in re.findall(r"\]\((?!https:)([^)#]*)#([^)]+)", page.read_text())
        if anchor not in anchors(page.parent / name if name else page)
    ] == []


def test_the_page_on_installing_lists_the_extras_that_there_are():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    page = (ROOT / "docs" / "install.md").read_text()
    listed = set(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE))
    assert listed == project["optional-dependencies"].keys() - {"dev"}


def commands_in(page):
    """The arguments of each `pragsum` command in the page's shell examples."""
    for block in re.findall(r"```(?:sh|console)\n(.*?)```", page.read_text(), re.DOTALL):
        joined = re.sub(r"\\?\n +", " ", block)
        for line in re.findall(r"^(?:\$ )?(?:.*\| )?pragsum (.*)", joined, re.MULTILINE):
            words = shlex.split(line, comments=True)
            yield list(takewhile(lambda word: word not in ("|", ">", "&&", "<"), words))


def test_every_example_is_a_valid_call():
    calls = [call for page in MANUAL for call in commands_in(page)]
    assert len(calls) > 50
    for call in calls:
        build_parser(call).parse_args(call)


def test_the_guides_stay_short():
    guides = (ROOT / "docs" / "guides").glob("*.md")
    assert 0 < sum(len(page.read_text().split()) for page in guides) < 6000
