"""`Run`, the lazily built weights of a long run, and `record`."""

import pickle
import tracemalloc

import numpy as np
import pytest

from helpers import data, perceptron, plots
from helpers.geometry import add_bias_column


def make_noisy_run(max_passes):
    """Return a PLA run of about 160 updates per pass, and its expected weights from a cumulative sum."""
    rng, eta = np.random.default_rng(0), 0.3
    X, y, w0 = rng.normal(size=(400, 100)), rng.choice([-1, 1], 400), rng.normal(size=101)
    run = perceptron.pla(X, y, rng.permutation(400), eta, w0, max_passes)
    return run, np.vstack([w0, eta * (y[:, None] * add_bias_column(X))[run.rows]]).cumsum(axis=0)


@pytest.mark.parametrize("max_passes", [2, 30], ids=["short", "long"])
def test_weights_is_cached_mutable_array(max_passes):
    run, expected = make_noisy_run(max_passes)
    assert (expected.size > 250_000) == (max_passes == 30)
    unpickled = pickle.loads(pickle.dumps(run))
    assert type(run.weights) is np.ndarray and run.weights is run.weights
    np.testing.assert_array_equal(run.weights, expected)
    np.testing.assert_array_equal(unpickled.weights, expected)
    run.weights /= 2
    np.testing.assert_array_equal(run.weights, expected / 2)
    run.weights[-1] = 0
    assert not run.get_weights(-1).any() and run.wrong(-1).all()


@pytest.mark.parametrize("max_passes", [2, 30], ids=["short", "long"])
def test_get_weights_matches_indexing(max_passes):
    run, expected = make_noisy_run(max_passes)
    shuffled_steps = np.random.default_rng(0).permutation(len(expected))
    for steps in 0, -1, -len(expected), run.updates, [5, -2, 5], [[1, 2], [0, 1]], shuffled_steps:
        np.testing.assert_array_equal(run.get_weights(steps), expected[steps], strict=True)
    for step in len(expected), -1 - len(expected):
        with pytest.raises(IndexError):
            run.wrong(step)
    np.testing.assert_array_equal(run.mistakes, perceptron.Run(run.X, run.y, expected, run.rows).mistakes)


@pytest.mark.slow
def test_long_run_peak_memory():
    """Training, printing and plotting a long run do not build its `weights` array."""
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(500, 200)), rng.choice([-1, 1], 500)
    plots.pla_steps(perceptron.pla(X, y, max_passes=1))  # exclude imports and font caches from the peak
    tracemalloc.start()
    run = perceptron.pla(X, y, max_passes=300)
    assert "Did not converge" in repr(run) and not run.converged
    assert run.mistakes[-1] == run.wrong(-1).sum() and len(plots.pla_steps(run).captions) == 301
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < run.weights.nbytes / 3


@pytest.mark.parametrize(("plot_run", "feature_count"), [(plots.pla_steps, 2), (plots.proof_steps, 3)])
def test_lazy_run_plots_match_eager_run(plot_run, feature_count, monkeypatch):
    dataset = data.separable(400)
    X = np.column_stack([dataset.X, dataset.X])[:, :feature_count]
    expected = plot_run(perceptron.pla(X, dataset.y))
    monkeypatch.setattr(perceptron.results, "_MAX_EAGER_WEIGHTS", 0)
    run = perceptron.pla(X, dataset.y)
    actual = plot_run(run)
    assert "weights" not in vars(run)
    assert actual.captions == expected.captions
    assert actual.render_bytes("png", 20) == expected.render_bytes("png", 20)


def test_record_infers_rows():
    dataset = data.load("hw1_15_train")
    run = perceptron.pla(dataset.X, dataset.y, eta=0.3)
    assert perceptron.record(dataset.X, dataset.y, run.weights).rows.tolist() == run.rows.tolist()
    unexplained_path = [np.zeros(5), np.zeros(5), np.arange(5)]
    assert perceptron.record(dataset.X, dataset.y, unexplained_path).rows.tolist() == [-1, -1]


def test_record_nearly_parallel_and_duplicate_rows():
    X = np.array([[1e9], [2e9], [3e9], [2e9]])  # row 3 duplicates row 1, and the lower index is expected
    path = np.vstack([np.zeros(2), add_bias_column(X)[[2, 1, 0, 3]]]).cumsum(axis=0)
    assert perceptron.record(X, np.ones(4), path).rows.tolist() == [2, 1, 0, 1]
