from pragsum.runtime.atomic import set_aside, set_aside_earlier
from pragsum.settings import Settings
from resources.outputs.files import delete_output, write_output
from resources.postgres.database import open_database
from tests.support.homes import settle
from tests.support.inboxes import empty_home, letter, put


def test_users_files_are_set_aside_and_an_emptied_summary_is_made_again(tmp_path, capsys):
    home = empty_home(tmp_path)
    inbox, summaries = home.root / "inbox", home.summaries
    with open_database(home, Settings()) as database:
        put(inbox, {f"{word}.txt": letter(word) for word in ("axes", "bells", "cogs", "newco")})
        put(summaries, {"newco.md": "My notes."})
        settle(home)
        assert f"kept as {summaries / 'newco.kept.md'}" in capsys.readouterr().err
        assert "newco" in (summaries / "newco.md").read_text()

        emptied, edited = (summaries / "cogs.md").read_text(), (summaries / "axes.md").read_text()
        put(summaries, {"cogs.md": "\n", "axes.md": edited + "My note.", "newco.md": "More."})
        put(inbox, {f"{word}.txt": letter(f"new {word}") for word in ("axes", "bells", "newco")})
        settle(home)
        assert (summaries / "cogs.md").read_text() == emptied
        assert {path.name: path.read_text() for path in summaries.glob("*.kept*")} == {
            "axes.kept.md": edited + "My note.",
            "newco.kept.md": "My notes.",
            "newco.kept-2.md": "More.",
        }

        (link := summaries / "link.md").symlink_to(inbox / "axes.txt")
        (summaries / "old.md").write_text("Café", "cp1252")
        assert write_output(database, link, "Ours.").is_symlink()
        assert delete_output(database, summaries / "old.md").read_text("cp1252") == "Café"
        assert (delete_output(database, link), link.exists()) == (None, False)


def test_a_file_with_the_longest_name_can_be_set_aside_and_found(tmp_path):
    path, kept = tmp_path / f"[*]{'é' * 123}.md", []
    for text in ("first", "second"):
        path.write_text(text)
        kept.append(set_aside(path))
    assert [file.read_text() for file in kept] == ["first", "second"]
    assert set_aside_earlier(path) == sorted(kept)
