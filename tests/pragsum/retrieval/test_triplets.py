import numpy as np
import pytest

from pragsum.retrieval.triplets import batch_all_triplet_loss


@pytest.mark.parametrize("relevant_count", [1, 2, 7])
def test_loss_and_gradient_equal_those_of_sentence_transformers(relevant_count):
    import torch
    from sentence_transformers.sentence_transformer import losses

    vectors = np.random.default_rng(0).normal(size=(20, 6)).astype(np.float32)
    relevant = np.arange(20) < relevant_count
    cosine = losses.BatchHardTripletLossDistanceFunction.cosine_distance
    tensor = torch.tensor(vectors, requires_grad=True)
    peer = losses.BatchAllTripletLoss(None, distance_metric=cosine, margin=0.25)
    theirs = peer.batch_all_triplet_loss(torch.tensor(relevant).long(), tensor)
    theirs.backward()
    ours = batch_all_triplet_loss(vectors, relevant, 0.25)
    assert ours.violated == pytest.approx(theirs.item(), abs=1e-5)
    assert ours.gradient == pytest.approx(tensor.grad.numpy(), abs=1e-5)


def test_the_overall_loss_counts_the_triplets_that_keep_the_margin_too():
    # Of the two triplets, one loses 1 - 1 + 0.25 and the other 1 - 2 + 0.25, which is nothing.
    vectors = np.array([[0, 1], [1, 0], [0, -1]], np.float32)
    loss = batch_all_triplet_loss(vectors, np.array([True, True, False]), 0.25)
    assert (loss.violated, loss.overall) == (0.25, 0.125)


def test_a_batch_of_one_label_has_no_loss():
    loss = batch_all_triplet_loss(np.eye(3, dtype=np.float32), np.ones(3, bool), 0.25)
    assert loss.overall == 0 and not loss.gradient.any()
