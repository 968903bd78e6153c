"""`drawline` in a subprocess: Ctrl-C, output encodings, and stored outputs that nbval accepts."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import nbformat
import psutil
import pytest

from drawline.cli.commands import main
from tests.support.decks import make_code_cell, save_notebook

DRAWLINE = sys.executable, "-m", "drawline"


@pytest.fixture(autouse=True)
def temporary_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_progress_bars_are_neither_stored_nor_compared(tmp_path):
    """A progress bar appears only on a slow host, so the outputs must be the same with and without one."""
    loops = "print('a')\nperceptron.pla_runs(d.X, d.y, 3)\nlist(widgets.progress([1, 2]))\nprint('b')"
    setup = (
        "from drawline import batches\nfrom helpers import data, perceptron, widgets\nd = data.separable()"
    )
    lesson = save_notebook(
        tmp_path / "a.ipynb",
        make_code_cell(setup),
        make_code_cell(loops),
        make_code_cell(f"batches.PROGRESS_DELAY_SECONDS = -1\n{loops}"),
    )
    main(["refresh", "a"])
    for cell in nbformat.read(lesson, as_version=4).cells[1:]:
        assert cell.outputs == [{"output_type": "stream", "name": "stdout", "text": "a\nb\n"}]
    nbval_command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", lesson]
    result = subprocess.run(nbval_command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_unencodable_path_is_escaped(tmp_path):
    save_notebook(tmp_path / "课.ipynb", make_code_cell("undefined"))
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = subprocess.run([*DRAWLINE, "refresh", "课"], capture_output=True, env=environment)
    assert rb"\u8bfe.ipynb" in result.stdout and rb"\u8bfe.ipynb failed in cell 1" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("command", ["refresh", "slides"])
@pytest.mark.parametrize("phase", ["kernel startup", "cell execution"])
def test_sigint_exits_cleanly(tmp_path, command, phase):
    """Ctrl-C prints one line, leaves no child process, and does not modify the notebook."""
    lesson = save_notebook(tmp_path / "a.ipynb", make_code_cell("open('started', 'w')\nwhile True: pass"))
    original_content = lesson.read_bytes()
    with psutil.Popen([*DRAWLINE, command, "a"], stderr=subprocess.PIPE) as process:
        deadline = time.monotonic() + 120
        while not (Path("started").exists() if phase == "cell execution" else process.children()):
            assert process.poll() is None and time.monotonic() < deadline
            time.sleep(0.01)
        children = process.children()
        process.send_signal(signal.SIGINT)
        try:
            assert process.communicate(timeout=60)[1] == b"drawline: stopped\n"
        finally:
            with suppress(psutil.NoSuchProcess):
                process.kill()
    _, surviving_children = psutil.wait_procs(children, timeout=60)
    assert surviving_children == []
    assert lesson.read_bytes() == original_content
