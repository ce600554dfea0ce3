import os
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from resources.home.layout import Home
from resources.warehouse.spare import copy_published, spare_file

BLOCKS = [random.Random(seed).randbytes(2**17 + 7) for seed in range(3)]
CONTENTS = st.lists(st.sampled_from(BLOCKS), max_size=6).map(b"".join)


def home_with(folder, published, spare):
    (home := Home(folder)).warehouse.mkdir(exist_ok=True)
    home.metrics.write_bytes(published)
    if spare is not None:
        spare_file(home).write_bytes(spare)
    return home, home.warehouse / "draft"


@given(published=CONTENTS, spare=st.none() | CONTENTS)
def test_the_draft_equals_the_published_file_whatever_the_spare_holds(
    tmp_path_factory, published, spare
):
    home, draft = home_with(tmp_path_factory.getbasetemp(), published, spare)
    copy_published(home, draft)
    assert draft.read_bytes() == published
    assert not spare_file(home).exists()
    draft.unlink()


def test_a_spare_that_is_equal_already_is_not_written_to(tmp_path):
    home, draft = home_with(tmp_path, *[b"".join(BLOCKS)] * 2)
    inode = spare_file(home).stat().st_ino
    os.utime(spare_file(home), (1e9, 1e9))
    copy_published(home, draft)
    assert (draft.stat().st_ino, draft.stat().st_mtime) == (inode, 1e9)


@pytest.mark.parametrize("use", ["open", "linked"])
def test_a_spare_that_someone_still_has_stays_as_it_is(tmp_path, use):
    home, draft = home_with(tmp_path, b"new", b"old")
    if use == "linked":
        (backup := tmp_path / "backup").hardlink_to(spare_file(home))
        copy_published(home, draft)
        theirs = backup.read_bytes()
    else:
        with spare_file(home).open("rb") as held:
            copy_published(home, draft)
            theirs = held.read()
    assert (theirs, draft.read_bytes()) == (b"old", b"new")


def test_a_spare_does_not_bring_back_wider_permissions(tmp_path):
    home, draft = home_with(tmp_path, b"new", b"old")
    spare_file(home).chmod(0o777)
    copy_published(home, draft)
    assert draft.stat().st_mode & 0o111 == 0
