"""The classic PLA and pocket experiments give their known results.

They are from homework 1 of Hsuan-Tien Lin's Machine Learning Foundations (National Taiwan University)
and of Yaser Abu-Mostafa's Learning From Data (Caltech). The expected values were computed by
independent programs. Row indices start at 0.
"""

import numpy as np
import pytest

from helpers import data, perceptron

pytestmark = pytest.mark.slow

HOMEWORK, TRAIN, TEST = map(data.load, ["hw1_15_train", "hw1_18_train", "hw1_18_test"])


def assert_mean(values, expected, rounding):
    """Assert that the mean of `values` is within four standard errors, plus `rounding`, of `expected`."""
    assert np.mean(values) == pytest.approx(expected, abs=4 * np.std(values) / len(values) ** 0.5 + rounding)


def compute_test_error(w):
    return perceptron.error(TEST.X, TEST.y, w)


@pytest.fixture(scope="module")
def history():
    """The pocket and last weights of 2000 runs, after each of 0 to 100 updates."""
    return perceptron.pocket_runs(TRAIN.X, TRAIN.y, 100, every_step=True)


def test_pla_one_pass_in_file_order():
    run = perceptron.pla(HOMEWORK.X, HOMEWORK.y, max_passes=1)
    assert (run.updates, run.rows[-1], run.mistakes[-1], run.converged) == (37, 233, 1, False)


def test_pla_convergence_in_file_order():
    run = perceptron.pla(HOMEWORK.X, HOMEWORK.y)
    assert (run.updates, run.rows[-1], run.converged) == (45, 135, True)
    assert run.weights[-1] == pytest.approx([-3, 3.0841436, -1.583081, 2.391305, 4.5287635], abs=1e-12)


def test_pla_one_pass_in_random_orders():
    runs = perceptron.pla_runs(HOMEWORK.X, HOMEWORK.y, max_passes=1)
    assert_mean(runs.updates, 34.3, 0.05)
    assert_mean(~runs.converged, 0.51, 0.005)
    assert runs.updates.std() == pytest.approx(8.0, abs=0.5)
    assert [runs.updates.min(), runs.updates.max()] == pytest.approx([7, 60], abs=6)


def test_pla_convergence_in_random_orders():
    runs = perceptron.pla_runs(HOMEWORK.X, HOMEWORK.y)
    assert runs.converged.all()
    assert_mean(runs.updates, 40.1, 0.05)
    assert runs.updates.std() == pytest.approx(11.6, abs=0.8)


@pytest.mark.parametrize("eta", [0.1, 0.3, 0.5, 7])
def test_eta_only_scales_weights_from_zero(eta):
    reference = perceptron.pla_runs(HOMEWORK.X, HOMEWORK.y)
    actual = perceptron.pla_runs(HOMEWORK.X, HOMEWORK.y, eta=eta)
    np.testing.assert_array_equal(actual.updates, reference.updates)
    np.testing.assert_allclose(actual.weights, eta * reference.weights, atol=1e-9)


@pytest.mark.parametrize(("eta", "expected", "rounding"), [(0.01, 570, 5), (0.1, 74, 0.5), (1, 40.5, 0.05)])
def test_eta_affects_updates_from_random_start(eta, expected, rounding):
    initial_weights = np.random.default_rng(1).normal(size=(2000, 5))
    runs = perceptron.pla_runs(HOMEWORK.X, HOMEWORK.y, eta=eta, w0=initial_weights)
    assert_mean(runs.updates, expected, rounding)


def test_margin_and_mistake_bound():
    assert repr(perceptron.margin(HOMEWORK.X, HOMEWORK.y)) == "R = 2.0505, γ = 0.06646, (R/γ)² = 952"


def test_pocket_50_updates():
    runs = perceptron.pocket_runs(TRAIN.X, TRAIN.y, seed=1)
    pocket_errors, last_errors = compute_test_error(runs.pocket), compute_test_error(runs.last)
    assert_mean(pocket_errors, 0.133, 0.0005)
    assert_mean(last_errors, 0.354, 0.0005)
    assert [pocket_errors.std(), last_errors.std()] == pytest.approx([0.025, 0.17], rel=0.12)
    assert last_errors.max() == pytest.approx(0.70, abs=0.01)
    assert compute_test_error([-1, 0, 0, 0, 0]) == 0.298  # always predicts the majority class


def test_pocket_100_updates(history):
    assert_mean(compute_test_error(history.pocket[:, 100]), 0.116, 0.0005)
    assert_mean(compute_test_error(history.last[:, 100]), 0.325, 0.0005)
    assert compute_test_error(history.pocket[:, 100]).std() == pytest.approx(0.016, rel=0.12)


@pytest.mark.parametrize(("updates", "expected"), [(49, 0.28), (50, 0.35), (51, 0.28), (52, 0.35)])
def test_last_weights_oscillate(history, updates, expected):
    assert_mean(compute_test_error(history.last[:, updates]), expected, 0.005)


def test_selection_on_test_set_is_optimistic(history):
    trajectories, rng = history.last[:, :51], np.random.default_rng(0)
    reported_errors, holdout_errors = [], []
    assert_mean(compute_test_error(trajectories).min(axis=1), 0.129, 0.0005)
    for trajectory in trajectories:
        selection, holdout = np.split(rng.permutation(500), [20])
        errors = perceptron.error(TEST.X[selection], TEST.y[selection], trajectory)
        reported_errors.append(errors.min())
        holdout_errors.append(perceptron.error(TEST.X[holdout], TEST.y[holdout], trajectory[errors.argmin()]))
    assert_mean(reported_errors, 0.10, 0.005)
    assert_mean(holdout_errors, 0.18, 0.005)


def test_running_maximum_accuracy(history):
    """A best score that is never reset between runs averages 90%."""
    accuracies = 1 - compute_test_error(history.pocket[:, 50])
    assert np.maximum.accumulate(accuracies).mean() == pytest.approx(0.90, abs=0.012)


@pytest.mark.parametrize(
    ("row_count", "expected_updates", "expected_error"), [(10, 9.7, 0.108), (100, 110, 0.0133)]
)
def test_caltech_experiment(row_count, expected_updates, expected_error):
    X_test, update_counts, errors = np.random.default_rng(0).uniform(-1, 1, (2000, 2)), [], []
    for seed in range(1000):
        dataset = data.separable(row_count, seed)
        run = perceptron.pocket(dataset.X, dataset.y, 100_000, seed + 1000)
        assert run.converged
        update_counts.append(run.updates)
        errors.append(perceptron.error(X_test, perceptron.predict(X_test, dataset.target), run.weights[-1]))
    assert_mean(update_counts, expected_updates, 0.05)
    assert_mean(errors, expected_error, expected_error / 200)
    assert row_count == 10 or np.median(update_counts) == pytest.approx(60, abs=8)
