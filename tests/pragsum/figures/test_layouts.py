"""Fictional accounts in `layouts/`. Each file's first line has every figure that it gives."""

from pathlib import Path

import pytest

from tests.pragsum.figures.reports import read

FILES = sorted(Path(__file__).with_name("layouts").glob("*.txt"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_each_layout_gives_its_figures_and_no_other(path):
    first, text = path.read_text("utf-8").split("\n", 1)
    expected = dict(pair.split("=") for pair in first.split())
    language, currency = expected.pop("language"), expected.pop("currency")
    figures = read(text, language, fiscal_year=2024).figures
    given = {name: (one.value, one.currency) for name, one in figures.items() if one}
    assert given == {name: (float(value), currency) for name, value in expected.items()}
