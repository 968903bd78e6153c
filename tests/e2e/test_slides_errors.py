"""Errors of `build_decks` for a notebook that fails or has invalid content."""

import pytest

from drawline import CourseError, execution
from drawline.export import slides
from tests.support.decks import make_code_cell, make_markdown_cell, save_notebook

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(1)", "Kernel died"),
        ("input()", "input requests"),
    ],
)
def test_failing_cell_preserves_previous_deck(tmp_path, source, message):
    (tmp_path / "mine.slides.html").write_text("previous deck")
    cells = [make_markdown_cell("# Mine"), make_code_cell("x = 1"), make_code_cell(source, "skip")]
    lesson_path = save_notebook(tmp_path / "mine.ipynb", *cells)
    with pytest.raises(CourseError, match=f"(?s)mine.ipynb failed in cell 3.*{message}"):
        slides.build_decks([lesson_path], tmp_path)
    assert (tmp_path / "mine.slides.html").read_text() == "previous deck"
    assert {path.name for path in tmp_path.iterdir()} == {"mine.ipynb", "mine.slides.html"}


def test_cell_timeout_raises_course_error(tmp_path, monkeypatch):
    monkeypatch.setattr(execution, "CELL_TIMEOUT_SECONDS", 1)
    lesson_path = save_notebook(tmp_path / "a.ipynb", make_code_cell("while True: pass"))
    with pytest.raises(CourseError, match="(?s)cell 1.*timed out"):
        slides.build_decks([lesson_path], tmp_path)


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (make_markdown_cell("![missing](missing.png)"), "image missing.png"),
        (make_markdown_cell("Only this", "notes"), "nothing to show"),
    ],
)
def test_rejects_invalid_content(tmp_path, cell, message):
    with pytest.raises(CourseError, match=message):
        slides.build_decks([save_notebook(tmp_path / "a.ipynb", cell)], tmp_path)
