"""The names of the features that the reader returns, and which of them are one-hot indicators."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self


class Indicator(NamedTuple):
    """A feature that is 1 where `column` holds `category`, and 0 elsewhere."""

    column: str
    category: str


class FeatureNames(list[str]):
    """A list of names, whose `indicators` maps the name of each one-hot feature to its `Indicator`.

    The names are plain strings, because scikit-learn rejects DataFrame columns named by a subclass of `str`.
    """

    def __init__(self, names: Iterable[str] = (), indicators: dict[str, Indicator] | None = None) -> None:
        super().__init__(names)
        self.indicators = indicators or {}

    def copy(self) -> Self:
        return copy(self)


def make_feature_names(sources: list[tuple[str, str | None]]) -> FeatureNames:
    """Name each feature from its (column, category). The category of a numeric feature is None."""
    names = [column if category is None else f"{column} = {category}" for column, category in sources]
    name_counts = Counter(names)
    indicators = {
        name: Indicator(column, category)
        for name, (column, category) in zip(names, sources)
        if category is not None and name_counts[name] == 1  # a repeated name identifies no feature
    }
    return FeatureNames(names, indicators)


def get_indicators(names: Iterable[str]) -> dict[str, Indicator]:
    """Return the one-hot features among `names`, by name. A plain list has none, whatever its spelling."""
    return names.indicators if isinstance(names, FeatureNames) else {}
