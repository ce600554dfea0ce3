"""Settings of the metrics, of the check and of the judge."""

from typing import Literal

from pydantic import Field

from pragsum.settings.table import Table

Style = Literal["zero-shot", "zero-shot-cot", "few-shot", "few-shot-cot"]


class Scores(Table):
    metrics: list[str] = Field(
        default=[],
        description="Costly metrics to add to the default ones: bertscore, moverscore, bartscore, "
        "blanc, faithfulness, supported_figures, supported_sentences, summqq.",
    )
    test_only: bool = Field(
        default=False,
        description="Whether the costly metrics are computed only for the test split.",
    )
    exhaustive: bool = Field(
        default=False,
        description="Whether models read all of a long source, and not only what bears on the "
        "summary. It is many times slower.",
    )
    bertscore_model: str = Field(
        default="google-bert/bert-base-multilingual-cased",
        min_length=1,
        description="BERTScore's encoder, by name or folder.",
    )
    moverscore_model: str = Field(
        default="distilbert/distilbert-base-uncased",
        min_length=1,
        description="MoverScore's encoder. This one is for English.",
    )
    bartscore_model: str = Field(
        default="facebook/bart-large-cnn",
        min_length=1,
        description="BARTScore's sequence-to-sequence model. This one is for English.",
    )
    blanc_model: str = Field(
        default="google-bert/bert-base-uncased",
        min_length=1,
        description="BLANC's masked language model. This one is for English.",
    )
    faithfulness_model: str = Field(
        default="facebook/bart-large-mnli",
        min_length=1,
        description="The NLI model behind faithfulness. This one is for English.",
    )


class Check(Table):
    model: str = Field(
        default="MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        description="The entailment model that checks drafts and what an LLM writes: a DeBERTa-v3 "
        'model, by name or folder. With "", only figures are checked.',
    )


class Judge(Table):
    style: Style = Field(
        default="zero-shot",
        description="SummQQ's prompt: zero-shot or few-shot; add -cot to have it reason first.",
    )
    samples: int = Field(
        default=10,
        ge=1,
        le=100,
        description="Replies to average where the server gives no log-probabilities.",
    )
