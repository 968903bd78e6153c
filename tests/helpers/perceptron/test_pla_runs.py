"""Batched PLA, compared with single runs."""

import numpy as np
import pytest

from helpers import data, perceptron
from tests.support.perceptron_datasets import XOR, make_edge_case_dataset


@pytest.mark.parametrize("seed", range(40))
def test_matches_single_runs(seed):
    X, y, rng = make_edge_case_dataset(seed)
    eta, max_passes = rng.choice([1, 0.3]), int(rng.integers(1, 6))
    initial_weights = rng.integers(-2, 3, (6, 1 + X.shape[1])) * (seed % 2)
    actual = perceptron.pla_runs(X, y, 6, seed, eta, initial_weights, max_passes)
    for index, w0 in enumerate(initial_weights):
        expected = perceptron.pla(X, y, actual.order(index), eta, w0, max_passes)
        assert (actual.updates[index], actual.converged[index]) == (expected.updates, expected.converged)
        np.testing.assert_array_equal(actual.weights[index], expected.weights[-1])


def test_orders_match_numpy_across_batches():
    dataset = data.separable(5000, gap=0.2)  # 400 runs in a batch
    actual, rng = perceptron.pla_runs(dataset.X, dataset.y, runs=410, seed=7), np.random.default_rng(7)
    expected_orders = [rng.permutation(5000) for _ in range(410)]
    for index in 0, 399, 400, -1:
        np.testing.assert_array_equal(actual.order(index), expected_orders[index])
        expected = perceptron.pla(dataset.X, dataset.y, expected_orders[index])
        np.testing.assert_array_equal(actual.weights[index], expected.weights[-1])
    with pytest.raises(ValueError, match="no run 410"):
        actual.order(410)


def test_longest_run_matches_single_run():
    dataset = data.separable(400)
    actual = perceptron.pla_runs(dataset.X, dataset.y, runs=400)
    expected = perceptron.pla(dataset.X, dataset.y, actual.order(actual.updates.argmax()))
    assert expected.converged
    assert actual.updates.max() == expected.updates > 1500


def test_unconverged_updates_are_nan():
    actual = perceptron.pla_runs(*XOR, runs=7)
    assert np.isnan(actual.updates).all()
    assert actual.updates_made[0] == perceptron.pla(*XOR, actual.order(0)).updates
    assert "7 did not converge" in repr(actual)


def test_trains_on_single_row():
    assert perceptron.pla_runs([[2.0]], [-1], runs=3).updates.tolist() == [1, 1, 1]
