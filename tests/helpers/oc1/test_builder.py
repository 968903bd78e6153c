"""Tree growth: feature units, degenerate data, the three searches, custom criteria and margins."""

import pickle
import re
import sys

import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from helpers import data, oc1
from tests.support.oc1_cases import fit_classifier

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
WATERMELON = data.load("watermelon")
SEARCHES = ["oc1", "cart-lc", "axis"]
UNIT_TRANSFORMS = {
    "identity": lambda X: X,
    "tiny": lambda X: X * 1e-9,
    "huge": lambda X: X * 1e9,
    "shifted": lambda X: X + 1e9,
    "negated": lambda X: -X,
    "mixed": lambda X: X * np.resize([1e-9, -1e9], X.shape[1]),
}


def evaluate_rules(rules, X):
    """Compile the printed `rules` as a Python function, and return its label for each sample, as a string."""
    body = re.sub(r"(\S+)  \(\d+ of \d+\)", r"return '\1'", rules).replace("\n", "\n ")
    parameters = ", ".join(f"x{m + 1}" for m in range(X.shape[1]))
    namespace = {}
    exec(f"def predict({parameters}):\n {body}", namespace)
    return [namespace["predict"](*sample) for sample in X.tolist()]


@pytest.mark.parametrize("prune", [0, "profit"])
@pytest.mark.parametrize("transform", UNIT_TRANSFORMS.values(), ids=UNIT_TRANSFORMS)
def test_invariant_to_feature_units(transform, prune):
    for train, test, leaf_count in (data.pol(600), data.pol(seed=1), 5), (data.rcb(600), data.rcb(seed=1), 8):
        model = fit_classifier(transform(train.X), train.y, prune=prune)
        X = transform(np.vstack([train.X, test.X]))
        assert model.get_n_leaves() == leaf_count
        assert model.score(transform(train.X), train.y) >= (0.995 if prune else 1)
        assert model.score(transform(test.X), test.y) > 0.975
        assert evaluate_rules(model.rules(), X) == model.predict(X).astype(str).tolist()


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("criterion", oc1.MEASURES)
def test_full_tree_errs_only_on_conflicting_duplicates(search, criterion):
    for seed in range(6):
        rng = np.random.default_rng(seed)
        X, y = rng.integers(-2, 3, (40, 1 + seed % 3)) / 10, rng.integers(0, 3, 40)
        X = np.column_stack([X, X[:, 0], np.full(40, 0.7)])  # a duplicate column, and a constant one
        model = fit_classifier(X, y, search=search, criterion=criterion, restarts=3, prune=0)
        counts = [np.bincount(y[(sample == X).all(axis=1)], minlength=3) for sample in X]
        assert (model.predict_proba(X)[range(40), y] > 0).all()
        assert model.predict_proba(X) == pytest.approx(counts / np.sum(counts, axis=1, keepdims=True))
        assert evaluate_rules(model.rules(), X) == model.predict(X).astype(str).tolist()


@pytest.mark.parametrize(
    ("X", "y", "max_leaves"),
    [
        ([[1, 2]], ["only"], 1),
        ([[1, 2], [3, 4]], [True, True], 1),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0], 4),  # XOR: every first split has zero gain
        ([[1.0], [np.nextafter(1, 2)], [np.nextafter(1, 0)]], [5, 7, 7], 3),
        (1 + np.array([[0, 0], [0, 1], [1, 0], [1, 1], [2, 2], [2, 0]]) * 2.0**-52, [0, 0, 0, 1, 1, 1], 4),
        ([[-1e300, 0], [1e300, 1], [0, 1e-300], [1, 2], [2, 1]], [0, 1, 0, 1, 1], 2),
    ],
)
def test_fits_tiny_and_extreme_datasets(X, y, max_leaves):
    assert fit_classifier(X, y).predict(X).shape == (len(y),)
    model = fit_classifier(X, y, prune=0)
    assert model.get_n_leaves() <= max_leaves
    assert model.predict(X).tolist() == y


def test_depth_beyond_recursion_limit():
    sample_count = sys.getrecursionlimit() + 100
    X, y = np.arange(sample_count)[:, None], np.arange(sample_count) % 2
    model = pickle.loads(pickle.dumps(fit_classifier(X, y, prune=0)))
    assert model.get_depth() == sample_count - 1
    assert model.score(X, y) == 1
    assert model.rules().count("else:") == sample_count - 1
    assert list(oc1.pruning_sequence(model.tree_))[-1].leaves == 1


def test_cart_lc_is_deterministic_and_intermediate_in_size():
    dataset = data.ls10(400)
    rules, other_seed_rules = (
        fit_classifier(dataset.X, dataset.y, search="cart-lc", prune=0, random_state=seed).rules()
        for seed in (0, 1)
    )
    assert rules == other_seed_rules
    oc1_leaves, cart_lc_leaves, axis_leaves = (
        fit_classifier(dataset.X, dataset.y, search=search, prune=0).get_n_leaves() for search in SEARCHES
    )
    assert oc1_leaves < cart_lc_leaves < axis_leaves / 3


def test_axis_search_matches_sklearn():
    dataset = data.rcb(500)
    model = fit_classifier(dataset.X, dataset.y, search="axis", criterion="gini", prune=0, max_depth=3)
    reference = DecisionTreeClassifier(max_depth=3).fit(dataset.X, dataset.y)
    assert model.predict_proba(dataset.X) == pytest.approx(reference.predict_proba(dataset.X))


def test_custom_criterion_matches_builtin():
    actual, expected = (
        fit_classifier(WATERMELON.X, WATERMELON.y, criterion=criterion, search="cart-lc").rules()
        for criterion in (lambda left, right: -min(left) - min(right), "sum_minority")
    )
    assert actual == expected


def test_terminates_if_criterion_prefers_empty_side():
    model = fit_classifier(
        WATERMELON.X, WATERMELON.y, criterion=lambda left, right: left.sum(), restarts=2, prune=0
    )
    assert model.score(WATERMELON.X, WATERMELON.y) == 1


def test_split_margin_matches_svm():
    dataset = data.separable(60, seed=3, gap=0.05)
    Z = StandardScaler().fit_transform(dataset.X)
    svm, w = SVC(kernel="linear", C=1e6).fit(Z, dataset.y), fit_classifier(Z, dataset.y).tree_.weights[0]
    margin = np.abs(w[0] + Z @ w[1:]).min() / np.linalg.norm(w[1:])
    assert margin == pytest.approx(1 / np.linalg.norm(svm.coef_), rel=0.05)
