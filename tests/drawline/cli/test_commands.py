"""The `drawline` command prints its version, and reports a user error without a traceback."""

from importlib.metadata import version
from pathlib import Path

import pytest

from drawline.cli.commands import main
from tests.support.decks import save_notebook


def test_version_matches_package_metadata(capsys):
    with pytest.raises(SystemExit) as exit_info:
        main(["--version"])
    assert exit_info.value.code == 0
    assert capsys.readouterr().out == f"drawline {version('drawing-the-line')}\n"


@pytest.mark.parametrize("name", ["99", "pla", "missing/01_sequential_pla.ipynb"])
def test_unknown_lesson_lists_choices(name):
    with pytest.raises(SystemExit, match="There is no lesson .*01_sequential_pla"):
        main(["slides", name])


def test_rejects_ambiguous_lesson_number(tmp_path):
    save_notebook(tmp_path / "42_first.ipynb")
    save_notebook(tmp_path / "42_second.ipynb")
    with pytest.raises(SystemExit, match="could mean .*42_first.* or .*42_second"):
        main(["slides", "42"])


def test_rejects_missing_edition(tmp_path):
    lesson = save_notebook(tmp_path / "01_sequential_pla.ipynb")
    with pytest.raises(SystemExit, match="has no zh-Hant edition"):
        main(["slides", lesson.name, "--lang", "zh-Hant"])


@pytest.mark.parametrize("content", [b"", b"[]", b"{}", b'{"nbformat": 4', b"\xff\xfe", b'{"nbformat": 4}'])
def test_rejects_invalid_notebook(content):
    Path("invalid.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match="invalid.ipynb is not a notebook"):
        main(["refresh", "invalid"])
