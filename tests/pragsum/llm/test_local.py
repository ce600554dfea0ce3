from math import exp

import pytest

from pragsum.llm.client import open_llm
from pragsum.llm.messages import Message, PromptTooLongError
from pragsum.profile import Profile


def test_a_real_model_in_process_writes_samples_and_gives_probabilities(tmp_path, monkeypatch):
    monkeypatch.setenv("PRAGSUM_LLM_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")
    llm = open_llm(Profile(home=tmp_path))
    question = [Message("user", "What is the capital of France?")]
    options = {"purpose": "test", "max_tokens": 10, "allow_cut_off": True}

    [answer] = llm.ask(question, top_logprobs=5, **options).answers
    assert "Paris" in answer.text
    assert "".join(token.text for token in answer.tokens) == answer.text
    assert 0.3 < sum(exp(logprob) for _, logprob in answer.tokens[0].top) <= 1

    samples = llm.ask(question, samples=4, temperature=1.5, **options).answers
    assert len({each.text for each in samples}) > 1

    with pytest.raises(PromptTooLongError, match="reads 8,192"):
        llm.ask([Message("user", "word " * 9000)], **options)
