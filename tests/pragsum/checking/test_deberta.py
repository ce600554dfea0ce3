import numpy as np
import pytest
import torch
from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

from pragsum.checking.deberta import Deberta


@pytest.mark.parametrize("length", [1, 7, 64])
def test_the_forward_pass_agrees_with_transformers(tmp_path, length):
    torch.manual_seed(0)
    config = DebertaV2Config(
        vocab_size=50,
        hidden_size=32,
        num_hidden_layers=3,
        num_attention_heads=4,
        intermediate_size=48,
        pooler_hidden_size=32,
        max_position_embeddings=64,
        position_buckets=16,
        relative_attention=True,
        share_att_key=True,
        pos_att_type=["p2c", "c2p"],
        norm_rel_ebd="layer_norm",
        position_biased_input=False,
        initializer_range=0.3,
        num_labels=3,
    )
    model = DebertaV2ForSequenceClassification(config).eval()
    model.save_pretrained(tmp_path)
    tokens = torch.randint(1, 50, (1, length))
    expected = model(tokens).logits[0].detach().numpy()
    assert np.allclose(Deberta(tmp_path).logits(tokens[0].tolist()), expected, atol=0.01)
