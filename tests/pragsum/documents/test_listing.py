from pragsum.documents.listing import list_folder


def test_links_are_followed_but_not_in_circles_and_litter_is_passed_over(tmp_path):
    inbox, elsewhere = tmp_path / "inbox", tmp_path / "elsewhere"
    for name in ("inbox/A.PDF", "inbox/.b.txt", "inbox/~$c.docx", "inbox/d.pdf.part",
                 "inbox/out/e.md", "inbox/txt", "elsewhere/f.txt"):  # fmt: skip
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (inbox / "test").symlink_to(elsewhere)
    (elsewhere / "back").symlink_to(inbox)

    listing = list_folder(inbox, leave_out=[inbox / "out"])

    assert listing.readable == ["A.PDF", "test/f.txt"]
    assert listing.other_formats == ["txt"]
