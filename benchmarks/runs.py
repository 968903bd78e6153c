"""Time batched PLA and pocket against loops over single runs, and measure their memory."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from sklearn.linear_model import Perceptron

from helpers import perceptron
from helpers.data import Dataset
from helpers.geometry import add_bias_column

from .samples import SEED, make_homework_dataset
from .timing import format_duration, measure_peak_memory, measure_time, print_table

RUN_COUNT = 2000
LOOP_RUN_COUNT = 100  # a loop's time is linear in its runs, so only this many are timed


def run_sklearn_loop(dataset: Dataset, pass_counts: list[int]) -> list[list[float]]:
    """Return the weights of one `Perceptron` for each of `pass_counts`, in the row orders of `pla_runs`."""
    rng, weights = np.random.default_rng(SEED), []
    for pass_count in pass_counts:
        order = rng.permutation(len(dataset.y))
        model = Perceptron(shuffle=False, tol=None, max_iter=pass_count)
        model.fit(dataset.X[order], dataset.y[order])
        weights.append([*model.intercept_, *model.coef_[0]])
    return weights


def run_pocket_loop(dataset: Dataset, run_count: int, update_count: int = 50) -> list[np.ndarray]:
    """Return the pocket weights of `run_count` plain NumPy runs, with one matrix product per update."""
    rng, pocket_weights = np.random.default_rng(SEED), []
    signed_rows = dataset.y[:, None] * add_bias_column(dataset.X)
    for _ in range(run_count):
        w = best_w = np.zeros(signed_rows.shape[1])
        min_error_count = len(signed_rows)
        for _ in range(update_count + 1):
            misclassified = np.flatnonzero(signed_rows @ w <= 0)
            if len(misclassified) < min_error_count:
                best_w, min_error_count = w, len(misclassified)
            w = w + signed_rows[misclassified[int(rng.random() * len(misclassified))]]
        pocket_weights.append(best_w)
    return pocket_weights


def count_passes(dataset: Dataset, order: np.ndarray, max_passes: int) -> int:
    """Return the pass in which PLA makes its last update. scikit-learn cannot stop there by itself."""
    run = perceptron.pla(dataset.X, dataset.y, order, max_passes=max_passes)
    update_positions = np.argsort(order)[run.rows]
    return 1 + int((np.diff(update_positions) <= 0).sum())


def compare_with_loop(run_batch: Callable, loop_name: str, run_loop: Callable) -> list[str]:
    """Return table cells: the batch's time, `loop_name`, the loop's time for `RUN_COUNT` runs, the ratio."""
    seconds = measure_time(run_batch)
    loop_seconds = measure_time(run_loop) * RUN_COUNT / LOOP_RUN_COUNT
    return [
        format_duration(seconds),
        loop_name,
        format_duration(loop_seconds),
        f"{loop_seconds / seconds:.1f}×",
    ]


def benchmark_batches() -> Iterator[list[str]]:
    """Yield table rows that compare `pla_runs` and `pocket_runs` with loops over single runs."""
    for name, row_count, noise, max_passes, target in [
        ("PLA", 400, 0, 100, "20×"),
        ("PLA", 4000, 0, 100, ""),
        ("PLA, noisy rows, 20 passes", 400, 0.1, 20, ""),
    ]:
        dataset = make_homework_dataset(row_count, noise)
        run_batch = partial(perceptron.pla_runs, dataset.X, dataset.y, RUN_COUNT, SEED, max_passes=max_passes)
        runs = run_batch()
        pass_counts = [
            count_passes(dataset, runs.order(index), max_passes) for index in range(LOOP_RUN_COUNT)
        ]
        run_loop = partial(run_sklearn_loop, dataset, pass_counts)
        np.testing.assert_array_equal(run_loop(), runs.weights[:LOOP_RUN_COUNT])  # both do the same work
        yield [name, f"{row_count:,}", *compare_with_loop(run_batch, "scikit-learn", run_loop), target]
    for row_count, target in (500, "8×"), (5000, ""):
        dataset = make_homework_dataset(row_count, noise=0.1)
        run_batch = partial(perceptron.pocket_runs, dataset.X, dataset.y, runs=RUN_COUNT, seed=SEED)
        run_loop = partial(run_pocket_loop, dataset, LOOP_RUN_COUNT)
        yield [
            "pocket, 50 updates",
            f"{row_count:,}",
            *compare_with_loop(run_batch, "NumPy", run_loop),
            target,
        ]


def benchmark_long_runs() -> Iterator[list[str]]:
    """Yield table rows that compare PLA with scikit-learn on data that is not linearly separable."""
    dataset = make_homework_dataset(400, noise=0.1)
    for run_count, run_pla in [
        (1, partial(perceptron.pla, dataset.X, dataset.y, max_passes=100)),
        (200, partial(perceptron.pla_runs, dataset.X, dataset.y, 200, SEED, max_passes=100)),
    ]:
        seconds = measure_time(run_pla)
        sklearn_seconds = measure_time(partial(run_sklearn_loop, dataset, [100] * run_count))
        durations = map(format_duration, (seconds, sklearn_seconds))
        yield [str(run_count), *durations, f"{seconds / sklearn_seconds:.1f}×"]


def benchmark_memory() -> Iterator[list[str]]:
    """Yield table rows with the peak memory of `pla_runs`, `pocket_runs` and `error`."""
    for run_count, row_count in (2000, 400), (20_000, 400), (2000, 4000), (2000, 40_000):
        separable, noisy = make_homework_dataset(row_count), make_homework_dataset(row_count, noise=0.1)
        calls = [
            partial(perceptron.pla_runs, separable.X, separable.y, run_count, SEED, max_passes=1),
            partial(perceptron.pocket_runs, noisy.X, noisy.y, 3, run_count, SEED),
            partial(perceptron.error, noisy.X, noisy.y, np.ones((run_count, 5))),
        ]
        yield [f"{run_count:,} × {row_count:,}", *(f"{measure_peak_memory(call):.0f} MB" for call in calls)]


def main() -> None:
    header = ["algorithm", "rows", "ours", "a loop over", "its time", "speed-up", "target"]
    print_table(f"{RUN_COUNT} runs", header, benchmark_batches())
    header = ["runs", "ours", "scikit-learn", "its lead"]
    print_table("100 passes over 400 noisy rows", header, benchmark_long_runs())
    print_table("Peak memory", ["runs × rows", "`pla_runs`", "`pocket_runs`", "`error`"], benchmark_memory())
