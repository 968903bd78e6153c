"""Fixtures that several test directories share. The root conftest.py selects and groups the tests."""

import os

import pytest

from drawline.paths import ROOT

try:
    from tests.support import installs, jupyterlab
except ModuleNotFoundError:  # a learner's install, in which nbval can still check the lessons
    collect_ignore_glob = ["*"]

    def pytest_terminal_summary(terminalreporter):
        terminalreporter.line("The tests in tests/ need: pip install -r requirements-dev.txt")


@pytest.fixture(scope="module")
def browser():
    """Chromium. Its scope is one module, because Playwright's event loop conflicts with nbval's."""
    with jupyterlab.open_browser() as chromium:
        yield chromium


@pytest.fixture(scope="session")
def source_repository(tmp_path_factory):
    """A git repository with a copy of the working tree. Tests must not modify it."""
    return installs.create_source_repository(tmp_path_factory.mktemp("release") / "source")


@pytest.fixture(scope="session")
def wheel(source_repository):
    """The path of the course's wheel, built once in each xdist worker."""
    return installs.build_wheel(source_repository)


@pytest.fixture(scope="session")
def site_directory(request, tmp_path_factory):
    """The site with its decks, from the wheel and the pinned versions. BUILT_SITE names a build to reuse.

    Mark its tests with `xdist_group("site")`, so that they share one worker.
    """
    if existing_site := os.environ.get("BUILT_SITE"):
        return ROOT / existing_site
    wheel = request.getfixturevalue("wheel")
    return installs.install_and_export("pinned", wheel, tmp_path_factory.mktemp("site"), "site").parent
