import pytest

from pragsum.languages import known_languages, language_data
from pragsum.ranking.judgments import is_boilerplate


@pytest.mark.parametrize("language", known_languages())
def test_every_language_has_all_that_the_english_template_has(language):
    ours, template = language_data(language, "ranking"), language_data("en", "ranking")
    assert ours.keys() == template.keys()
    assert ours["words"].keys() == template["words"].keys()
    assert not is_boilerplate("", language)
