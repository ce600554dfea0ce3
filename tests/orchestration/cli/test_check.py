import subprocess

import pytest

import pragsum as library
from pragsum.corpus.sample import SAMPLE_PDFS
from tests.pragsum.documents.markup import zipped
from tests.support.homes import PRAGSUM, json_lines, pragsum

REPORT = SAMPLE_PDFS / "tarnwell_cycles_2024.pdf"
FALSE = "The company's main business is mining copper in Chile."


@pytest.fixture(scope="module")
def true():
    """The revenue's growth, which follows from the income statement, and that line's page."""
    revenue = library.statements(REPORT).figures["revenue"]
    growth = revenue.value / revenue.prior - 1
    return f"Revenue {'rose' if growth > 0 else 'fell'} by {abs(growth):.2%}.", revenue.page


def test_each_sentence_has_its_page_or_its_fault_as_in_python(tmp_path, true):
    draft = tmp_path / "draft.md"
    draft.write_text(f"## Results\n\n- {true[0]} [1]\n- {FALSE}\n", "utf-16")
    result = pragsum("check", draft, "--source", REPORT, "--json")
    passed, failed = json_lines(result)
    assert result.returncode == 1
    assert (passed["text"], passed["page"], passed["fault"]) == (*true, None)
    assert (failed["text"], failed["outcome"]) == (FALSE, "failed")
    in_python = library.check(draft.read_text("utf-16"), REPORT)
    assert [claim.to_dict() for claim in in_python] == [passed, failed]


def test_a_true_draft_on_standard_input_exits_0(true):
    command = [PRAGSUM, "check", "-", "--source", REPORT]
    result = subprocess.run(command, input=true[0], capture_output=True, text=True, check=True)
    assert result.stdout.startswith(f"Passed (page {true[1]})\n{true[0]}")


def test_a_word_file_is_a_draft(tmp_path):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in ("My notes", FALSE))
    document = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    (draft := tmp_path / "draft.docx").write_bytes(zipped({"word/document.xml": document}))
    result = pragsum("check", draft, "--source", REPORT)
    assert result.returncode == 1
    assert "FAILED" in result.stdout and "1 sentence: 1 failed." in result.stdout


def test_a_missing_file_is_named(tmp_path):
    (draft := tmp_path / "draft.txt").write_text(FALSE)
    for arguments in ((draft, "--source", "gone.pdf"), ("gone.txt", "--source", REPORT)):
        result = pragsum("check", *arguments)
        assert result.returncode == 1 and "gone." in result.stderr and not result.stdout
