from dataclasses import replace

from pragsum.documents import kept_readings
from pragsum.documents.kept_readings import KeptReading, prune_readings
from pragsum.documents.model import Block, Document
from pragsum.runtime.hashing import hash_bytes

DOCUMENT = Document((Block("heading", "Résumé", 1, (), 2), Block("table_row", "Sales\t5")), "fr")


def test_a_damaged_reading_is_passed_over(tmp_path):
    kept = KeptReading.of(tmp_path, b"report", "pdf")
    kept.save(DOCUMENT)
    assert kept.load() == DOCUMENT
    kept.path.write_bytes(kept.path.read_bytes()[:-3])
    assert kept.load() is None


def test_a_reading_that_lacked_ocr_is_not_kept(tmp_path):
    kept = KeptReading.of(tmp_path, b"report", "pdf")
    kept.save(replace(DOCUMENT, skipped_pages=(3,)))
    assert kept.load() is None


def test_an_older_readers_result_is_neither_used_nor_kept(tmp_path, monkeypatch):
    (older := KeptReading.of(tmp_path, b"report", "pdf")).save(DOCUMENT)
    monkeypatch.setattr(kept_readings, "READER_VERSION", "next")
    assert KeptReading.of(tmp_path, b"report", "pdf").load() is None
    prune_readings(tmp_path, {hash_bytes(b"report")})
    assert not older.path.exists()
