import numpy as np
import pytest

from orchestration.launch import launch
from pragsum.retrieval.distillation import word_tokenizer
from pragsum.retrieval.static import StaticEmbedder, save_static
from resources.planning.pipeline import open_pipeline
from tests.support.homes import configure


@pytest.mark.parametrize(
    ("setting", "asset"), [("embedder.model", "embedder"), ("enrichment.embedder", "propositions")]
)
def test_a_model_too_wide_to_index_is_refused_before_it_embeds(home, monkeypatch, setting, asset):
    save_static(word_tokenizer(["a"]), np.ones((2, 4001), np.float32), home.root / "wide")
    (home.root / "knowledge").mkdir(exist_ok=True)
    (home.root / "knowledge" / "terms.csv").write_text("term,definition\nmash,crushed grain\n")
    configure(home, f'{setting} = "wide"')
    monkeypatch.delattr(StaticEmbedder, "sum_vectors")
    with open_pipeline(home) as pipeline:
        [fault] = launch(pipeline, ["knowledge", asset]).faults
    assert f"{setting} names gives vectors of 4,001 dimensions" in fault
