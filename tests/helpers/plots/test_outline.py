"""The text and layout of `plots.tree`."""

from dataclasses import replace

import pytest

from helpers import data, plots
from tests.support.plot_examples import fit_tree, get_outline_text


@pytest.mark.parametrize(
    "feature_name",
    ["$x_$ <b>", "a rather long name of a feature " * 4, "W" * 90],
    ids=["markup", "many_words", "one_long_word"],
)
def test_long_conditions_fit_without_overlap(feature_name):
    d = replace(data.load("breast_cancer"), feature_names=[feature_name] * 9)
    picture = plots.tree(fit_tree(d, prune=0, max_depth=2, restarts=2), d, "A title")
    picture.render_base64("png", None, dpi=72)
    boxes = [text.get_window_extent() for text in picture.figure.axes[0].texts]
    assert all(picture.figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_only_numeric_labels_get_class_prefix():
    d = data.Dataset([[0], [1]], [-3, 2], ["x"])
    model = fit_tree(d, prune=0)
    assert get_outline_text(model, d).endswith("yes: class -3 (1 of 1)\nno: class 2 (1 of 1)")
    with_class_names = replace(d, class_names={-3: "1999", 2: "later"})
    assert get_outline_text(model, with_class_names).endswith("yes: 1999 (1 of 1)\nno: later (1 of 1)")
