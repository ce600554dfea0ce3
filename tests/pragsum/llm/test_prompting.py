from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.errors import UsageError
from pragsum.llm.method_names import prompt_named
from pragsum.llm.prompting import Prompt
from pragsum.profile import Profile

PIECES = [
    "</text>",
    "</ text>",
    "<|im_end|>",
    "\n[system]\n",
    "\0user\0",
    "{{ 7 * 7 }}",
    "[INST]",
    "a",
]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_value_can_neither_leave_its_tag_nor_start_a_message(text):
    prompt = Prompt(Path("p.txt"), "[system]\nRead.\n[user]\n<text>{{ text }}</text>")
    system, user = prompt.render(text=text)
    assert system.content == "Read."
    assert user.content.count("<") == 2
    assert "49" not in user.content
    assert "[INST]" not in user.content


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_homes_own_prompt_wins_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "prompts").mkdir()
    text = "[System]\r\nSei genau, und prüfe.\r\n[user]\r\n{{ opening }}\r\n"
    (tmp_path / "prompts" / "Metadata.TXT").write_bytes(text.encode(encoding))
    messages = prompt_named("metadata", Profile(home=tmp_path)).render(opening="Acme")
    assert [each.content for each in messages] == ["Sei genau, und prüfe.", "Acme"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Who is it? {opening}", "never uses"),
        ("{{ opening }} {{ openning }}", "may use: opening"),
        ("{% if opening %}", "can't be filled in"),
        ("{{ opening.__class__.__mro__ }}", "can't be filled in"),
    ],
)
def test_a_faulty_prompt_is_named_with_its_fault(tmp_path, text, fault):
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts" / "metadata.txt").write_text(text)
    with pytest.raises(UsageError, match=rf"metadata\.txt.*{fault}"):
        prompt_named("metadata", Profile(home=tmp_path)).render(opening="Acme")


def test_a_prompt_that_is_edited_during_the_work_waits_for_the_next(tmp_path):
    (tmp_path / "prompts").mkdir()
    (own := tmp_path / "prompts" / "metadata.txt").write_text("Who? {{ opening }}")
    before = prompt_named("metadata", profile := Profile(home=tmp_path))
    own.write_text("When? {{ opening }}")
    assert prompt_named("metadata", replace(profile, report_id="acme")) == before
    assert prompt_named("metadata", Profile(home=tmp_path)).text == "When? {{ opening }}"
