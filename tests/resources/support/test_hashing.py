from pathlib import Path

from pragsum.runtime.hashing import hash_bytes
from resources.support.hashing import hash_files, hash_value


def test_a_models_files_are_read_again_only_once_they_have_changed(tmp_path, monkeypatch):
    (weights := tmp_path / "weights").write_bytes(b"old")
    before = hash_files([tmp_path])
    with monkeypatch.context() as patch:
        patch.delattr(Path, "read_bytes")
        assert hash_files([tmp_path]) == before
    weights.write_bytes(b"newer")
    assert hash_files([tmp_path]) == hash_value([hash_bytes(b"newer")])
