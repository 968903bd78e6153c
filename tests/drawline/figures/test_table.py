"""Tables of results, as HTML and as text."""

import numpy as np
import pytest
from bs4 import BeautifulSoup

from drawline.figures.table import table


def test_cells_are_literal_text():
    actual = table([["name", "<b>"], ["$x$ & 密度", np.int64(12)]])
    document = BeautifulSoup(actual._repr_html_(), "html.parser")
    assert [cell.text for cell in document.select("th, td")] == ["name", "<b>", "$x$ & 密度", "12"]
    assert repr(actual).splitlines() == ["    name   <b>", "$x$ & 密度    12"]


@pytest.mark.parametrize(
    ("rows", "message"), [([["a", "b"], [1]], "a cell under each"), ([], "a row of headings")]
)
def test_rejects_ragged_or_empty_rows(rows, message):
    with pytest.raises(ValueError, match=message):
        table(rows)
