"""Cost-complexity pruning, and the choice of its validation set."""

import numpy as np
import pytest

from helpers import data, oc1
from tests.support.oc1_cases import fit_classifier

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def test_validation_split_keeps_small_classes():
    dataset = data.separable(300, gap=0.1)
    X, y = np.vstack([dataset.X, 5 + np.eye(4, 2), [[-9, -9]]]), np.append(dataset.y, [7, 7, 7, 7, 8])
    assert fit_classifier(X, y).predict([[5, 5]]) == 7
    model = fit_classifier(X, y, prune=0.1)
    assert model.classes_.tolist() == [-1, 1, 7, 8]
    assert model.held_out_[-5:].sum() == 1 and not model.held_out_[-1]
    assert model.predict([[5, 5]]) == 7


def test_pruning_sequence_is_optimal_for_every_alpha():
    dataset = data.separable(200, seed=2, noise=0.2)
    tree = fit_classifier(dataset.X, dataset.y, prune=0, restarts=2).tree_
    sequence = [
        ((subtree.predict(dataset.X) != dataset.y).sum(), subtree.leaves)
        for subtree in oc1.pruning_sequence(tree)
    ]

    def compute_min_cost(node, alpha):
        """Return the minimum of errors + `alpha` * leaves over all prunings of the subtree at `node`."""
        leaf_cost, left = tree.counts[node].min() + alpha, tree.left[node]
        if left < 0:
            return leaf_cost
        return min(leaf_cost, compute_min_cost(left, alpha) + compute_min_cost(left + 1, alpha))

    assert len(sequence) > 4
    for alpha in np.geomspace(0.1, 100, 60):
        actual = min(error_count + alpha * leaf_count for error_count, leaf_count in sequence)
        assert actual == pytest.approx(compute_min_cost(0, alpha))


def test_stratified_validation_pruning_removes_noise():
    noisy, clean = data.separable(600, seed=3, noise=0.1), data.separable(600, seed=3)
    model = fit_classifier(noisy.X, noisy.y, restarts=5, prune=0.1)
    for label in -1, 1:
        assert model.held_out_[noisy.y == label].mean() == pytest.approx(0.1, abs=0.005)
    assert (model.full_tree_.counts[0].sum(), model.tree_.counts[0].sum()) == ((~model.held_out_).sum(), 600)
    assert model.get_n_leaves() == 2 and model.full_tree_.leaves > 20
    assert model.score(clean.X, clean.y) > 0.98
