import pytest

from pragsum.documents.decoding import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_control_codes_dont_make_a_text_look_like_chinese(encoding):
    text = "\x1b[32m<p>The café will open on Friday.</p>\x1b[0m\n</html>"
    assert decode_text(text.encode(encoding)) == text
