"""The training functions show a progress bar only after a delay."""

import subprocess
import sys

import pytest

from drawline import batches
from drawline.paths import ROOT
from helpers import data, perceptron


@pytest.mark.parametrize(
    "train", [perceptron.pla, perceptron.pla_runs, perceptron.pocket, perceptron.pocket_runs]
)
def test_progress_only_after_delay(train, monkeypatch, capsys):
    dataset = data.separable(10, gap=0.1)
    monkeypatch.setattr(batches, "PROGRESS_DELAY_SECONDS", 1000)
    expected = repr(train(dataset.X, dataset.y))
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(batches, "PROGRESS_DELAY_SECONDS", -1)
    assert repr(train(dataset.X, dataset.y)) == expected
    assert "0%" in capsys.readouterr().err


def test_quick_loop_imports_no_progress_library():
    script = """
import sys
from drawline import batches
from helpers import perceptron

batches.PROGRESS_DELAY_SECONDS = 1000
perceptron.pla([[1]], [1])
print([name for name in ("tqdm", "IPython") if name in sys.modules])
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.strip() == "[]", result.stderr
