"""Printed rules: feature names, class names, rounding and one-hot features."""

import copy
import io
import pickle

import numpy as np
import pandas as pd
import pytest

from helpers import data, plots
from tests.support.oc1_cases import fit_classifier

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
WATERMELON = data.load("watermelon")


def read_categorical_table(column="island"):
    """Read a CSV table in which the categorical `column` determines the label."""
    lines = [f"{column},mass,kind", *["north,1.5,a", "south,1.5,b", "east,1.5,b", "south,2.5,b"] * 5]
    return data.read(io.BytesIO("\n".join(lines).encode()), "kind")


def test_rules_text():
    assert fit_classifier(WATERMELON.X, WATERMELON.y).rules(
        WATERMELON.feature_names, WATERMELON.class_names
    ).splitlines() == [
        "if -0.315 * density + sugar <= -0.0057:",
        "    bad  (7 of 7)",
        "else:",
        "    if density <= 0.3815:",
        "        bad  (2 of 2)",
        "    else:",
        "        good  (8 of 8)",
    ]


def test_class_names_as_list():
    model = fit_classifier(WATERMELON.X, WATERMELON.y)
    assert model.rules(class_names=["bad", "good"]) == model.rules(class_names=WATERMELON.class_names)
    with pytest.raises(ValueError, match="one name for each"):
        model.rules(class_names=["bad"])


@pytest.mark.parametrize("values", [[0, 1, 2], [0, 1, 1]])
def test_equals_sign_in_name_does_not_imply_one_hot(values):
    dataset = data.Dataset(np.transpose([values]), ["a", "b", "b"], ["n = children"])
    model = fit_classifier(dataset.X, dataset.y, prune=0)
    assert model.rules(dataset.feature_names).startswith("if (n = children) <= 0.5:\n    a")
    assert plots.tree(model, dataset).figure.axes[0].texts[0].get_text() == "(n = children) ≤ 0.5?"


def test_name_with_operator_is_parenthesized():
    rules = fit_classifier(WATERMELON.X, WATERMELON.y).rules(["mass - tare", "sugar-free"])
    assert rules.startswith("if -0.315 * (mass - tare) + sugar-free <=")


@pytest.mark.parametrize(
    "copy_names",
    [lambda names: names.copy(), copy.copy, copy.deepcopy, lambda names: pickle.loads(pickle.dumps(names))],
)
def test_one_hot_feature_prints_as_category(copy_names):
    table = read_categorical_table()
    dataset = data.Dataset(table.X, table.y, copy_names(table.feature_names))
    model = fit_classifier(dataset.X, dataset.y, search="axis")
    assert model.rules(dataset.feature_names).startswith("if island = north:\n    a")
    assert plots.tree(model, dataset).figure.axes[0].texts[0].get_text() == "island = north?"


def test_one_hot_names_as_dataframe_columns():
    dataset = read_categorical_table()
    model = fit_classifier(
        pd.DataFrame(dataset.X, columns=dataset.feature_names).iloc[:, ::-1], dataset.y, search="axis"
    )
    assert model.feature_names_in_.tolist() == dataset.feature_names[::-1]
    assert model.rules(dataset.feature_names).startswith("if island = north:\n    a")
    assert plots.tree(model, dataset).figure.axes[0].texts[0].get_text() == "island = north?"


def test_categorical_column_name_with_equals_sign():
    dataset = read_categorical_table("x = site")
    model = fit_classifier(
        pd.DataFrame(dataset.X, columns=dataset.feature_names)[["x = site = north", "mass"]],
        dataset.y,
        search="axis",
    )
    assert "is x = site ≠ north?" in plots.tree_steps(model, dataset).captions[1]


def test_rules_match_dataframe_columns_in_any_order():
    model = fit_classifier(pd.DataFrame(WATERMELON.X[:, ::-1], columns=["sugar", "density"]), WATERMELON.y)
    assert model.rules(["density", "sugar"]) == model.rules()
    assert "if b <= 0.3815:" in model.rules(["a", "b"])
