from pragsum.questions.reranking import load_reranker


def test_a_cross_encoder_scores_the_answer_highest():
    score = load_reranker("cross-encoder/ms-marco-MiniLM-L6-v2")
    passages = ["The harbor was dredged. " * 300, "The group employs 412 people."]
    other, answer = score("How large is the workforce?", passages)
    assert answer > other
