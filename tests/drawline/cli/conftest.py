"""Run the `drawline` command in a temporary directory, with a stub for JupyterLab's server."""

import pytest

from drawline import paths
from drawline.cli import lab


@pytest.fixture(autouse=True)
def temporary_workspace(tmp_path, monkeypatch):
    """Put the working directory and the default workspace under `tmp_path`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(paths, "WORKSPACE_DIRECTORY", tmp_path / "clone" / "my-course")


@pytest.fixture(autouse=True)
def server_options(monkeypatch):
    """The options that the stub server received. tests/support/installs.py starts the real server."""
    recorded_options = []

    def record_start(options, status_messages):
        recorded_options.extend(options)
        print(*status_messages, sep="\n")

    monkeypatch.setattr(lab, "_start_server", record_start)
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "0")
    return recorded_options
