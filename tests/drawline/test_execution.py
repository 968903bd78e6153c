"""`drawline refresh` and `drawline slides`: what they store, and what they never overwrite."""

import json
import os
import sys
from pathlib import Path

import nbformat
import pytest
import zmq

from drawline.cli.commands import main
from tests.support.decks import make_code_cell, make_markdown_cell, save_notebook

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def temporary_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_refresh_stores_posters_and_uses_current_python(tmp_path, monkeypatch):
    kernel_spec_path = tmp_path / "jupyter" / "kernels" / "python3" / "kernel.json"
    kernel_spec_path.parent.mkdir(parents=True)
    kernel_spec_path.write_text(json.dumps({"argv": ["another-python"], "display_name": "Other"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "jupyter"))
    widget_cell = make_code_cell(
        "from helpers import data, widgets\nwidgets.DraggableLine(data.load('watermelon'), [0, 1, -1])"
    )
    lesson = save_notebook(tmp_path / "a.ipynb", make_code_cell("import sys; print(sys.prefix)"), widget_cell)
    main(["refresh", "a"])
    notebook = nbformat.read(lesson, as_version=4)
    assert notebook.cells[0].outputs[0].text.strip() == sys.prefix
    assert notebook.cells[1].outputs[0].data.keys() == {"image/png", "text/plain"}
    assert "widgets" not in notebook.metadata


@pytest.mark.parametrize("command", ["refresh", "slides"])
@pytest.mark.parametrize(
    "invalid_fields",
    [
        {"cells": None},
        {"cells": [None]},
        {"cells": "text"},
        {"cells": [{"cell_type": "code"}]},
        {"cells": [make_code_cell("1") | {"source": None}]},
        {"cells": [make_code_cell("1") | {"outputs": None}]},
        {"metadata": None},
        {"nbformat": "4"},
        {"nbformat_minor": None},
    ],
)
def test_rejects_invalid_structure(tmp_path, command, invalid_fields):
    (tmp_path / "a.ipynb").write_text(json.dumps(nbformat.v4.new_notebook() | invalid_fields))
    with pytest.raises(SystemExit, match="a.ipynb is not a notebook"):
        main([command, "a"])


def test_failing_cell_leaves_file_unchanged(tmp_path):
    lesson = save_notebook(tmp_path / "a.ipynb", make_code_cell("print(1)"), make_code_cell("undefined"))
    original_content = lesson.read_bytes()
    with pytest.raises(SystemExit, match="a.ipynb failed in cell 2, which begins `undefined`"):
        main(["refresh", "a.ipynb"])
    assert lesson.read_bytes() == original_content


def test_concurrent_save_is_kept(tmp_path):
    saving_cell = make_code_cell("import pathlib; pathlib.Path('a.ipynb').write_text('my latest save')")
    lesson = save_notebook(tmp_path / "a.ipynb", saving_cell)
    with pytest.raises(SystemExit, match="a.ipynb was modified while the command ran"):
        main(["refresh", "a"])
    assert lesson.read_text() == "my latest save"
    assert os.listdir(tmp_path) == ["a.ipynb"]


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions and symbolic links")
def test_refresh_keeps_mode_and_symlink_without_curve(tmp_path, monkeypatch):
    monkeypatch.setattr(zmq, "has", lambda _: False)  # a build of ZeroMQ without CURVE encryption
    lesson = save_notebook(tmp_path / "a.ipynb", make_code_cell("6 * 7"))
    lesson.chmod(0o600)
    Path("link.ipynb").symlink_to(lesson)
    main(["refresh", "link"])
    assert lesson.stat().st_mode & 0o777 == 0o600 and Path("link.ipynb").is_symlink()
    assert nbformat.read(lesson, as_version=4).cells[0].outputs[0].data["text/plain"] == "42"


def test_slides_uses_local_copy_and_extends_index(tmp_path):
    cells = make_markdown_cell("# As I teach it"), make_code_cell("print(6 * 7, 'rows')")
    lesson = save_notebook(tmp_path / "01_sequential_pla.ipynb", *cells)
    save_notebook(tmp_path / "extra.ipynb", make_markdown_cell("# An extra"))
    original_content = lesson.read_bytes()
    main(["slides", "1", "--out", "a/b"])
    main(["slides", "--out", "a/b", "extra"])
    assert "42 rows" in Path("a/b/01_sequential_pla.slides.html").read_text(encoding="utf-8")
    index_html = Path("a/b/index.html").read_text(encoding="utf-8")
    assert "As I teach it" in index_html and "An extra" in index_html
    assert lesson.read_bytes() == original_content
