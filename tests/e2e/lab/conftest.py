"""The fixtures of the JupyterLab tests. tests/support/jupyterlab.py defines `Lab` and `Tab`."""

import pytest

from tests.support import jupyterlab


@pytest.fixture(scope="package")
def browser():
    with jupyterlab.open_browser() as chromium:
        yield chromium


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with jupyterlab.serve_jupyterlab(browser, tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    """JupyterLab on a copy of the lessons: `tab = lab.open_notebook("01")` opens one and runs it."""
    yield server
    server.close_notebooks()
