"""`find_lessons` resolves numbers, names and paths, and prefers the learner's copy."""

import pytest

from drawline import paths
from drawline.lessons import find_lessons, list_bundled_lessons
from tests.support.decks import save_notebook

LESSON = paths.NOTEBOOKS_DIRECTORY / "01_sequential_pla.ipynb"


@pytest.fixture(autouse=True)
def temporary_workspace(tmp_path, monkeypatch):
    """Put the working directory and the default workspace under `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paths, "WORKSPACE_DIRECTORY", tmp_path / "my-course")


@pytest.mark.parametrize("name", ["1", "01", "sequential_pla", LESSON.stem, LESSON.name, str(LESSON)])
def test_aliases_resolve_to_one_lesson(name):
    assert find_lessons([name, "1"]) == [LESSON]


def test_local_copy_overrides_only_same_file_name(tmp_path):
    local_copy = save_notebook(tmp_path / LESSON.name)
    unrelated_notebook = save_notebook(tmp_path / "02_my_taxes.ipynb")
    assert find_lessons(["1"]) == [local_copy]
    assert find_lessons([]) == [local_copy if path == LESSON else path for path in list_bundled_lessons()]
    assert find_lessons(["."]) == [local_copy, unrelated_notebook]


def test_finds_user_notebook_by_number_or_name(tmp_path):
    notebook_path = save_notebook(tmp_path / "42_extra.ipynb")
    assert find_lessons(["42"]) == find_lessons(["extra"]) == [notebook_path]


def test_selects_edition_by_language(tmp_path):
    chinese_path = save_notebook(tmp_path / "01_sequential_pla.zh-Hans.ipynb")
    english_path = save_notebook(tmp_path / LESSON.name)
    assert find_lessons(["."], "zh-Hans") == find_lessons(["1"], "zh-Hans") == [chinese_path]
    assert find_lessons(["1"]) == [english_path]
