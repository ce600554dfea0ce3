from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from resources.intake.file_matching import assign_files
from resources.store.files import ReportFile

PATHS = ["a.txt", "a.pdf", "b.txt", "old/a.txt", "test/c.txt"]
folders = st.dictionaries(st.sampled_from(PATHS), st.sampled_from("XYZ"))


def after(*states, order=list):
    """The files once the folder has been in each state in turn: its contents by their paths."""
    files = {}
    for state in states:
        files = {path: replace(file, missing=path not in state) for path, file in files.items()}
        due = [p for p in state if p not in files or files[p].file_hash != state[p]]
        for _ in range(2):
            for path in due:
                known = files.get(path, ReportFile(path, "", "report"))
                files[path] = replace(known, file_hash=state[path], is_fresh=True)
            placed = assign_files(order(files.values()), set())
            files = {file.path: replace(file, is_fresh=False) for file in placed}
            due = [file.path for file in placed if file.needs_reading]
        assert not due
    return files


def roles(*states):
    return {path: (file.file_id, file.role) for path, file in after(*states).items()}


def test_a_moved_file_keeps_its_id_even_where_it_was_missing_between():
    moved = {"a.txt": ("a", "former"), "b.txt": ("a", "own")}
    assert roles({"a.txt": "X"}, {"b.txt": "X"}) == moved
    assert roles({"a.txt": "X"}, {}, {"b.txt": "X"}) == moved


def test_swapped_files_keep_the_ids_of_their_paths():
    swapped = roles({"a.txt": "X", "b.txt": "Y"}, {"a.txt": "Y", "b.txt": "X"})
    assert swapped == {"a.txt": ("a", "own"), "b.txt": ("b", "own")}


def test_of_equal_files_the_one_under_test_is_the_original():
    placed = roles({"a.txt": "X", "test/c.txt": "X"})
    assert placed == {"a.txt": ("test/c", "copy"), "test/c.txt": ("test/c", "own")}


def test_a_copy_becomes_a_report_once_its_original_is_replaced():
    placed = roles({"a.txt": "X", "b.txt": "X"}, {"a.txt": "Y", "b.txt": "X"})
    assert placed == {"a.txt": ("a", "own"), "b.txt": ("b", "own")}


def test_neither_bad_files_nor_those_of_two_presets_are_copies_of_each_other():
    bad = [ReportFile(path, "X", "report", failed=True, is_fresh=True) for path in PATHS[:2]]
    good = [ReportFile(f"{name}/a.txt", "Y", name, is_fresh=True) for name in ("report", "news")]
    assert {file.role for file in assign_files(bad + good, set())} == {"own"}


def test_files_that_failed_at_first_go_by_their_content_once_they_can_be_read():
    def mended(name, content):
        return ReportFile(f"{name}.pdf", content, "report", is_fresh=True, file_id=name, role="own")

    gone = replace(mended("gone", "Y"), held_hash="Y", is_fresh=False, missing=True)
    placed = assign_files([gone, mended("moved", "Y"), mended("a", "X"), mended("b", "X")], set())
    assert [(file.file_id, file.role) for file in placed] == [
        ("a", "own"),
        ("a", "copy"),
        ("gone", "former"),
        ("gone", "own"),
    ]


@given(st.lists(folders, min_size=1, max_size=5))
def test_every_file_belongs_to_a_report_with_its_content_and_no_id_is_lost(states):
    files = after(*states)
    own = [file for file in files.values() if file.role == "own"]
    held = {file.file_id: file.held_hash for file in own if not file.missing}
    assert len({file.file_id for file in own}) == len(own)
    assert {path: held[files[path].file_id] for path in states[-1]} == states[-1]
    earlier = {file.file_id for file in after(*states[:-1]).values() if file.role == "own"}
    assert earlier <= {file.file_id for file in own}
    assert after(*states, states[-1]) == files
    assert after(*states, order=lambda each: list(each)[::-1]) == files
