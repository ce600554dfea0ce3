import pytest

from pragsum.errors import UsageError
from resources.home.layout import Home
from resources.home.setup import prepare_home


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('summaries.method = "lead"', "summaries.method should be one of: ranked, prototype"),
        ('scores.metrics = ["rogue"]', "scores.metrics should name metrics"),
    ],
)
def test_a_name_that_does_not_exist_is_refused_with_the_file_and_key(tmp_path, text, message):
    (tmp_path / "pragsum.toml").write_text(text)
    with pytest.raises(UsageError, match=f"pragsum.toml: {message}"):
        prepare_home(Home(tmp_path))
