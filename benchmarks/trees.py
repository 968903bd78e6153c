"""Time tree fitting against scikit-learn and obliquetree. Run: python -m benchmarks.trees"""

from collections.abc import Iterator
from functools import cache, partial
from importlib.util import find_spec
from statistics import geometric_mean

import numpy as np
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from helpers import data, oc1

from .models import ModelFactory, count_leaves
from .timing import format_duration, measure_peak_memory, measure_time, print_table

SEED = 1994
# The fit time of the C program by OC1's authors, as a multiple of scikit-learn's. Not measured here.
C_PROGRAM_RATIOS = {"Cancer": 195, "LS10": 220, "POL": 92, "RCB": 147}


def make_datasets(scale: int) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """Return `(X, y)` for the paper's data sets at `scale` times their size, with labels 0 and 1.

    Cancer's extra rows are copies with Gaussian noise.
    """
    cancer, rng = data.load("breast_cancer"), np.random.default_rng(SEED)
    X, y = np.tile(cancer.X, (scale, 1)), np.tile(cancer.y == "malignant", scale).astype(int)
    X[len(cancer.X) :] += rng.normal(0, 0.3, X[len(cancer.X) :].shape)
    synthetic = {name: getattr(data, name.lower())(2000 * scale, SEED) for name in ("LS10", "POL", "RCB")}
    return {"Cancer": (X, y)} | {
        name: (dataset.X, np.maximum(dataset.y, 0)) for name, dataset in synthetic.items()
    }


def get_model_factories(feature_count: int) -> dict[str, ModelFactory]:
    """Return the unpruned trees to compare, by column title. obliquetree is included if it is installed."""
    make_oc1 = partial(oc1.ObliqueTreeClassifier, prune=0)
    factories = {
        "OC1": make_oc1,
        "CART-LC": partial(make_oc1, search="cart-lc"),
        "axis": partial(make_oc1, search="axis"),
    }
    if find_spec("obliquetree"):
        from obliquetree import Classifier

        split_size = min(10, feature_count)  # features in a split; obliquetree's default is two
        make_tuned = (
            partial(Classifier, n_pair=split_size, top_k=split_size) if split_size > 2 else Classifier
        )
        factories |= {"obliquetree": Classifier, "obliquetree, tuned": make_tuned}
    return factories


def measure_fit(
    make_model: ModelFactory, X: np.ndarray, y: np.ndarray, seed_count: int
) -> tuple[float, float]:
    """Return the mean fit seconds and leaf count over `seed_count` seeds, since both vary by seed."""
    models = [make_model(random_state=SEED + seed) for seed in range(seed_count)]
    durations = [measure_time(partial(model.fit, X, y), repeats=3, budget_seconds=0.5) for model in models]
    return float(np.mean(durations)), float(np.mean([count_leaves(model, X) for model in models]))


def benchmark_fits(scale: int, seed_count: int) -> Iterator[list[str]]:
    """Yield a table row for each data set, with fit times relative to scikit-learn, then their means."""
    ratios = []
    for name, (X, y) in make_datasets(scale).items():
        # Cached, since with two features the default and the tuned obliquetree are the same model.
        measure_model = cache(partial(measure_fit, X=X, y=y, seed_count=seed_count))
        sklearn_seconds, sklearn_leaf_count = measure_model(DecisionTreeClassifier)
        results = [measure_model(make_model) for make_model in get_model_factories(X.shape[1]).values()]
        ratios.append([seconds / sklearn_seconds for seconds, _ in results])
        yield [
            f"{name}, {len(X):,} rows",
            f"{format_duration(sklearn_seconds)} / {sklearn_leaf_count:.1f}",
            *(f"{seconds / sklearn_seconds:.1f}× / {leaf_count:.1f}" for seconds, leaf_count in results),
            f"{C_PROGRAM_RATIOS[name]}×" if scale == 1 else "",
        ]
    means = [f"{geometric_mean(column):.1f}×" for column in zip(*ratios)]
    c_program_mean = f"{geometric_mean(C_PROGRAM_RATIOS.values()):.0f}×" if scale == 1 else ""
    yield ["geometric mean", "1×", *means, c_program_mean]


def benchmark_large_dataset() -> Iterator[list[str]]:
    """Yield table rows with the default tree's peak memory, leaf counts and relative `predict` time."""
    dataset = data.ls10(20_000, SEED)
    X, flip_mask = dataset.X, np.random.default_rng(SEED).random(len(dataset.y)) < 0.01
    for name, y in (
        ("LS10", dataset.y),
        ("LS10, 1% of labels flipped", np.where(flip_mask, -dataset.y, dataset.y)),
    ):
        model, reference = oc1.ObliqueTreeClassifier(random_state=SEED), DecisionTreeClassifier().fit(X, y)
        megabytes = measure_peak_memory(partial(model.fit, X, y))
        predict_ratio = measure_time(partial(model.predict, X)) / measure_time(partial(reference.predict, X))
        leaf_counts = f"{model.full_tree_.leaves} → {model.get_n_leaves()}"
        yield [name, f"{megabytes:.0f} MB", leaf_counts, f"{predict_ratio:.1f}×"]


def main() -> None:
    header = ["", "scikit-learn", *get_model_factories(feature_count=2), "the authors' C program"]
    if not find_spec("obliquetree"):
        print("\nobliquetree is left out. To compare with it: pip install -r requirements-benchmarks.txt")
    with threadpool_limits(1):
        for scale, seed_count, size_name in (1, 8, "the paper's size"), (10, 1, "ten times that"):
            title = f"An unpruned fit at {size_name}: time as a multiple of scikit-learn's tree / leaves"
            print_table(title, header, benchmark_fits(scale, seed_count))
        header = ["", "peak memory", "leaves, grown → pruned", "predict, as a multiple of scikit-learn's"]
        print_table("20,000 rows of 10 features, with the defaults", header, benchmark_large_dataset())


if __name__ == "__main__":
    main()
