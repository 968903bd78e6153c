"""Reproduce the experiments of Murthy, Kasif and Salzberg (1994). Run: python -m benchmarks.paper"""

import argparse

import numpy as np
from sklearn.model_selection import RepeatedStratifiedKFold
from tqdm import tqdm

from helpers import data, oc1

from .timing import print_table

# name: (classifier parameters, the paper's "accuracy / leaves" for each data set, where it gives them)
METHODS = {
    "OC1": ({}, ["96.2 / 2.8", "94.7 / 3.1", "97.2 / 13.9", "99.6 / 5.5", "99.8 / 8.7"]),
    "One climb, no jumps": (
        {"restarts": 1, "jumps": 0},
        ["", "", "89.8 / 67.0", "98.3 / 21.6", "98.4 / 35.5"],
    ),
    "CART-LC": ({"search": "cart-lc"}, ["95.3 / 3.5", "93.5 / 3.2", "", "", ""]),
    "Axis-parallel": ({"search": "axis"}, ["95.0 / 11.5", "93.8 / 4.3", "", "", ""]),
}


def cross_validate(
    dataset: data.Dataset, repeats: int, seed: int, progress_bar: tqdm, **parameters: object
) -> str:
    """Return "mean accuracy in % ± its standard deviation / mean leaf count" over `repeats` 5-fold runs."""
    folds = RepeatedStratifiedKFold(n_splits=5, n_repeats=repeats, random_state=seed)
    X, y, results = dataset.X, dataset.y, []
    for fold, (train, test) in enumerate(folds.split(X, y)):
        model = oc1.ObliqueTreeClassifier(random_state=fold, **parameters).fit(X[train], y[train])
        results.append((100 * model.score(X[test], y[test]), model.get_n_leaves()))
        progress_bar.update()
    accuracies, leaf_counts = np.reshape(results, (repeats, 5, 2)).mean(axis=1).T
    return f"{accuracies.mean():.1f} ± {accuracies.std():.1f} / {leaf_counts.mean():.1f}"


def main(repeats: int = 10, seed: int = 0) -> None:
    datasets = {  # name: (data set, `prune`). The paper prunes on real data only
        "Cancer": (data.load("breast_cancer"), 0.1),
        "Iris": (data.load("iris"), 0.1),
        "LS10": (data.ls10(seed=seed), 0),
        "POL": (data.pol(seed=seed), 0),
        "RCB": (data.rcb(seed=seed), 0),
    }
    rows = []
    with tqdm(total=len(METHODS) * len(datasets) * repeats * 5, unit="tree", leave=False) as progress_bar:
        for method, (parameters, published_results) in METHODS.items():
            results = [
                cross_validate(dataset, repeats, seed, progress_bar, prune=prune, **parameters)
                for dataset, prune in datasets.values()
            ]
            rows += [[f"**{method}**", *results], ["in the paper", *published_results]]
    print_table(f"Accuracy % / leaves, over {repeats} 5-fold cross-validations", ["", *datasets], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10, choices=range(1, 101), metavar="1..100")
    parser.add_argument("--seed", type=int, default=0, help="seed of the folds and the synthetic data sets")
    main(**vars(parser.parse_args()))
