import pytest

from pragsum.errors import UsageError
from pragsum.presets import Preset
from pragsum.profile import Profile
from pragsum.summarizers.variants import default_method, find_variant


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


@pytest.mark.parametrize("named", [{"method": "best"}, {"compared_with": ("lead", "best:x=1")}])
def test_a_preset_that_names_no_method_is_refused(named):
    with pytest.raises(UsageError, match=r"preset teaser can't be used. There is no method 'best'"):
        default_method(Preset("teaser", "To tease.", **named), Profile())
