"""Matching the columns of a data set to those on which a model was fitted."""

from collections import Counter
from collections.abc import Sequence

from drawline.languages import translate


def match_columns(model_names: Sequence[str], names: Sequence[str]) -> list[int] | None:
    """Return the index in `names` of each of `model_names`, or None if one is missing or ambiguous.

    `data.load` translates its feature names and its files do not, so a name also matches its translation.
    """
    model_names, names = list(map(str, model_names)), list(map(str, names))
    if model_names == names:
        return list(range(len(names)))
    if not set(model_names) <= set(names):
        model_names, names = list(map(translate, model_names)), list(map(translate, names))
    name_counts, indices = Counter(names), {name: index for index, name in enumerate(names)}
    if len(set(model_names)) < len(model_names) or any(name_counts[name] != 1 for name in model_names):
        return None
    return [indices[name] for name in model_names]
