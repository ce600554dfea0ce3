import pytest

from pragsum.errors import UsageError
from pragsum.profile import Profile
from pragsum.summarizers.variants import find_variant


def test_options_change_the_settings_and_the_name():
    plain = find_variant("abstractive:model=acme/tiny", Profile())
    other = find_variant("abstractive: model = acme/tiny, style=letter", Profile())
    assert other.profile.settings.abstractive.style == "letter"
    assert other.profile.settings.llm.model == "acme/tiny"
    assert plain.name.startswith("abstractive:") and plain.name != other.name


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ("lead:size=3", "has no option 'size'. It takes none."),
        ("abstractive:url=http://127.0.0.1:1", "has no option 'url'. Choose from: "),
        ("abstractive:shots=many", "abstractive.shots should be a valid integer"),
        ("gloss", "There is no method 'gloss'"),
    ],
)
def test_a_wrong_option_is_explained(named, message):
    with pytest.raises(UsageError, match=message):
        find_variant(named, Profile())
