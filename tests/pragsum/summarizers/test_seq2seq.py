from dataclasses import replace

import pytest

from pragsum.errors import UsageError
from pragsum.presets import load_preset
from pragsum.profile import Profile
from pragsum.summarizers.quoting import prose_sentences
from pragsum.summarizers.seq2seq import make_windows
from pragsum.summarizers.variants import find_variant
from pragsum.summary import join_passages
from tests.support.prose import ARTICLE, read


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """A real BART that can read 64 tokens, and fails on more."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = ["<s>", "<pad>", "</s>", "<unk>", *dict.fromkeys(ARTICLE.split())]
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    folder = tmp_path_factory.mktemp("bart")
    marks = dict(zip(("bos_token", "pad_token", "eos_token", "unk_token"), words, strict=False))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **marks).save_pretrained(
        folder
    )
    sizes = {"layers": 1, "attention_heads": 1, "ffn_dim": 8}
    config = transformers.BartConfig(
        vocab_size=len(words),
        d_model=8,
        max_position_embeddings=64,
        **{f"{side}_{key}": size for side in ("encoder", "decoder") for key, size in sizes.items()},
    )
    torch.manual_seed(0)
    transformers.BartForConditionalGeneration(config).save_pretrained(folder)
    return folder


def test_it_needs_a_model_and_its_options_are_part_of_its_name():
    with pytest.raises(UsageError, match="seq2seq:model="):
        find_variant("seq2seq", Profile())
    assert find_variant("seq2seq:model=a/b", Profile()).name == "seq2seq:a/b"
    assert find_variant("seq2seq:model=a/b,beams=2", Profile()).name.startswith("seq2seq:a/b-")


def test_a_long_source_is_selected_from_all_through_and_no_window_overflows():
    filler = " ".join(f"Shed {number} is empty." for number in range(30))
    sentences = prose_sentences(read(f"{filler} {ARTICLE}"))
    windows = list(make_windows(sentences, [each.words for each in sentences], 60, 2, "en"))
    assert [sum(each.words for each in window) <= 60 for window in windows] == [True, True]
    assert windows[0][0] == sentences[0]
    assert any("bridge" in each.text for each in windows[1])


def test_a_model_with_a_small_window_reads_a_long_source_and_is_held_to_the_rule(tiny_model):
    variant = find_variant(f"seq2seq:model={tiny_model}", Profile())
    document = read(f"{ARTICLE}\n{'river ' * 300}")
    for name, fewest, most in (("news", 20, 90), ("abstract", 115, 200), ("snippet", 1, 40)):
        profile = replace(variant.profile, preset=load_preset(name))
        passages = variant.method(document, profile).passages
        assert fewest <= len(join_passages(passages).split()) <= most
        assert not ARTICLE.startswith(passages[0].text)


def test_a_models_relative_path_starts_at_the_home(tiny_model):
    variant = find_variant(f"seq2seq:model={tiny_model.name}", Profile(home=tiny_model.parent))
    profile = replace(variant.profile, preset=load_preset("snippet"))
    assert variant.method(read(ARTICLE), profile).passages
