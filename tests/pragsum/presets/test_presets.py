import pytest

from pragsum.errors import UsageError
from pragsum.presets import load_preset, preset_files
from pragsum.presets.own import read_own_preset

TEASER = 'purpose = "Tempt a reader."\n[length]\nmin_words = 10\nmax_words = 30\n'


def test_the_six_presets_have_their_rules_and_would_pass_as_a_users_own():
    assert {name: str(load_preset(name).length) for name in preset_files()} == {
        "abstract": "115 to 200 words",
        "email": "1 to 3 sentences, at most 80 words",
        "news": "20 to 90 words",
        "report": "at most 1,000 words",
        "snippet": "at most 160 characters",
        "study": "20% to 50% of the source",
    }
    for name, path in preset_files().items():
        assert read_own_preset(path) == load_preset(name.upper())


def test_a_users_preset_is_found_in_the_home_or_by_its_path_and_changes_with_its_file(tmp_path):
    path = tmp_path / "presets" / "Teaser.toml"
    path.parent.mkdir()
    path.write_bytes(TEASER.replace("\n", "\r\n").encode("utf-16"))
    preset = load_preset("teaser", tmp_path)
    assert (preset.name, preset.method, str(preset.length)) == ("teaser", "gist", "10 to 30 words")
    assert {preset, load_preset(str(path)), load_preset("presets/Teaser.toml", tmp_path)} == {
        preset
    }
    path.write_text(TEASER + "# a note\n")
    assert repr(load_preset("teaser", tmp_path)) == repr(preset)
    path.write_text(TEASER.replace("30", "40"))
    assert repr(load_preset("teaser", tmp_path)) != repr(preset)
    with pytest.raises(UsageError, match=r"Choose from: abstract, .*teaser"):
        load_preset("taster", tmp_path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("purpose = ", "not valid TOML"),
        ("[length]\nmax_words = 5", "needs `purpose`"),
        ('purpose = "x"', "needs max_words, max_percent or max_characters"),
        ('purpose = "x"\nmax_words = 5', r"max_words belongs under the line \[length\]"),
        ('purpose = "x"\nlength = 5', "should be a table"),
        (TEASER + "words = 5", "unknown key words"),
        (TEASER.replace("30", '"30"'), "length.max_words"),
        (TEASER.replace("30", "5"), "min_words is above max_words"),
        (TEASER + "max_percent = 0.5", "from 1 to 100"),
        (TEASER + "max_sentences = 0", "above 0"),
    ],
)
def test_a_bad_preset_is_explained(tmp_path, text, message):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(UsageError, match=message):
        load_preset(str(path))


def test_words_move_a_reports_limit_and_only_lower_any_other():
    report, news, study = map(load_preset, ("report", "news", "study"))
    assert report.for_source(0, 3000).length.max_words == 3000
    assert str(news.for_source(500, 40).length) == "20 to 40 words"
    assert str(study.for_source(1001, None).length) == "201 to 500 words"
    assert str(study.for_source(1001, 100).length) == "at most 100 words"
    for preset, words in ((report, 49), (report, 5001), (news, 19), (news, 91), (study, 0)):
        with pytest.raises(UsageError, match=f"not {words}"):
            preset.check_words(words)
