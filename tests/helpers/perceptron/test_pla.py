"""A single run of PLA, compared with scikit-learn's Perceptron."""

import numpy as np
import pytest
from sklearn.linear_model import Perceptron

from helpers import perceptron
from helpers.geometry import add_bias_column
from tests.support.perceptron_datasets import XOR, make_edge_case_dataset


@pytest.mark.parametrize("seed", range(120))
def test_matches_sklearn(seed):
    X, y, rng = make_edge_case_dataset(seed)
    order, eta, max_passes = rng.permutation(len(X)), rng.choice([1, 0.5, 0.3]), int(rng.integers(1, 8))
    w0 = rng.integers(-2, 3, 1 + X.shape[1]) * (seed % 2) * 1.0
    run = perceptron.pla(X, y, order, eta, w0, max_passes)
    reference = Perceptron(shuffle=False, tol=None, max_iter=max_passes, eta0=eta)
    reference.fit(X[order], y[order], coef_init=w0[1:].copy(), intercept_init=w0[:1].copy())
    np.testing.assert_array_equal(run.weights[-1], [*reference.intercept_, *reference.coef_[0]])
    expected_deltas = (eta * y[:, None] * add_bias_column(X))[run.rows]
    np.testing.assert_allclose(np.diff(run.weights, axis=0), expected_deltas)
    assert all(run.wrong(step)[row] for step, row in enumerate(run.rows))


def test_xor_stops_at_max_passes():
    run = perceptron.pla(*XOR, max_passes=50)
    assert not run.converged
    assert run.updates <= 200
    assert "Did not converge" in repr(run)


def test_trains_on_single_row():
    assert perceptron.pla([[2.0]], [-1]).weights.tolist() == [[0, 0], [-1, -2]]


def test_separating_w0_needs_no_update():
    run = perceptron.pla([[1], [-1]], [1, -1], w0=[0, 1])
    assert run.converged and run.updates == 0
