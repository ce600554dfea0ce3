from statistics import fmean

import pytest
import torch
import transformers

from pragsum.errors import UsageError
from pragsum.metrics import Scorer
from pragsum.metrics.networks import Network
from pragsum.models.pretrained import load_pretrained
from pragsum.profile import Profile
from pragsum.settings import Settings

ENCODER, WRITER = "distilbert/distilbert-base-uncased", "google/flan-t5-small"
SOURCE = (
    "The Skerrywick ferry carried 40,000 passengers during the summer. "
    "Storms closed the harbour for nine days in November. The company ordered a third vessel."
)
CLAIMS = ["The Skerrywick ferry had a busy summer.", "Storms closed its harbour in November."]
SUMMARY = " ".join(CLAIMS)
REFERENCES = [
    "A record summer for the ferry, despite autumn storms.",
    "A third vessel was ordered.",
]
FILLER = " ".join(f"Berth {number} was swept and painted." for number in range(12))


def score(metric, model, summary=SUMMARY, source=SOURCE, references=REFERENCES, **more):
    settings = Settings.model_validate({"scores": {f"{metric}_model": str(model), **more}})
    scorer = Scorer(references, source, metrics=metric, profile=Profile(given_settings=settings))
    return scorer.score(summary)[metric]


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Untrained networks that read 48 tokens, with a real tokenizer."""
    folder, tokenizer = (
        tmp_path_factory.mktemp("tiny"),
        transformers.BertTokenizer.from_pretrained(ENCODER),
    )
    torch.manual_seed(0)
    bert = transformers.BertConfig(
        hidden_size=16, num_hidden_layers=1, num_attention_heads=2, intermediate_size=16,
        initializer_range=0.5, id2label={0: "neutral", 1: "ENTAILMENT", 2: "contradiction"},
        vocab_size=len(tokenizer), max_position_embeddings=48,
    )  # fmt: skip
    for name, model in {
        "nli": transformers.BertForSequenceClassification(bert),
        "gaps": transformers.BertForMaskedLM(bert),
    }.items():
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return folder


# From bert-score 0.3.13, moverscore 1.0.3 and blanc 0.3.4, each with this model.
@pytest.mark.parametrize(
    ("metric", "theirs"), [("bertscore", 0.79461), ("moverscore", 0.12856), ("blanc", 0.37500)]
)
def test_the_values_are_those_of_the_authors_packages(metric, theirs):
    assert score(metric, ENCODER).value == pytest.approx(theirs, abs=1e-4)


def test_bartscore_is_the_mean_log_probability_of_the_summarys_tokens():
    tokenizer, model = load_pretrained("AutoModelForSeq2SeqLM", WRITER)
    inputs = tokenizer(SOURCE, text_target=SUMMARY, return_tensors="pt").to(model.device)
    with torch.no_grad():
        chances = model(**inputs).logits[0].log_softmax(-1)
    expected = fmean(
        float(row[token]) for row, token in zip(chances, inputs["labels"][0], strict=True)
    )
    assert score("bartscore", WRITER).value == pytest.approx(expected, abs=1e-4)
    assert (
        score("bartscore", WRITER, "The bakery lost its best baker to a circus.").value < expected
    )


def test_bartscore_finds_what_stands_past_the_first_window():
    filler = f"{FILLER} " * 6
    found = score("bartscore", WRITER, source=filler + SOURCE)
    assert "the source in 2 windows" in found.note
    assert found.value > score("bartscore", WRITER, source=filler).value + 1


def test_faithfulness_is_the_mean_of_each_sentences_best_entailment(tiny):
    tokenizer, model = load_pretrained("AutoModelForSequenceClassification", str(tiny / "nli"))
    chunks = [SOURCE, "Berth 1 was swept and painted."]

    @torch.no_grad()
    def entailment(chunk, claim):
        inputs = tokenizer(chunk, claim, return_tensors="pt").to(model.device)
        return float(model(**inputs).logits[0].softmax(-1)[1])

    expected = fmean(max(entailment(chunk, claim) for chunk in chunks) for claim in CLAIMS)
    found = score("faithfulness", tiny / "nli", source=" ".join(chunks))
    assert found.value == pytest.approx(expected, abs=1e-5)
    assert "the source in 2 windows" in found.note


def test_windows_hold_all_of_a_text_and_its_marks_stay_text(tiny):
    network = Network("", *load_pretrained("AutoModel", str(tiny / "nli")))
    text = f"{FILLER} A [SEP] {'long ' * 100}sentence. {SOURCE}"
    windows = network.windows(text, network.capacity())
    assert " ".join(window.text for window in windows) == text
    assert windows[0].text.endswith("painted.")
    assert max(len(window.ids) for window in windows) == 46
    assert not any(network.tokenizer.sep_token_id in window.ids for window in windows)


@pytest.mark.parametrize(
    ("metric", "model"),
    [("bertscore", "nli"), ("moverscore", "nli"), ("faithfulness", "nli")],
)
def test_the_end_of_a_long_text_counts(tiny, metric, model):
    def value(summary=SUMMARY, other=SOURCE):
        long = f"{FILLER * 2} {other}"
        return score(metric, tiny / model, f"{FILLER} {summary}", long, [long]).value

    assert value(summary="It sank.") != value() != value(other=SOURCE.replace("Storms", "Whales"))


def test_the_note_says_what_was_read_of_a_long_source(tiny):
    long = f"{FILLER} {FILLER} {SOURCE}"
    nearest, whole = (
        score("faithfulness", tiny / "nli", source=long, exhaustive=each) for each in (False, True)
    )
    assert "the nearest 3 of the source's" in nearest.note
    assert whole.value >= nearest.value
    note = score("blanc", tiny / "gaps", FILLER, "Yes, it is so. " * 300 + SOURCE).note
    assert "200 of the source's 303 sentences; the summary in" in note


def test_an_english_model_is_not_used_on_greek_and_a_wrong_kind_is_refused(tiny):
    greek = "Τα κέρδη του ομίλου αυξήθηκαν το 2022."
    scores = Scorer(
        greek, greek, metrics=["moverscore", "bartscore", "blanc", "faithfulness"]
    ).score(greek)
    assert all("is for English" in each.reason for each in scores.values())
    for metric, model in (("faithfulness", ENCODER), ("blanc", tiny / "nli")):
        with pytest.raises(UsageError, match="Name a"):
            score(metric, model)
