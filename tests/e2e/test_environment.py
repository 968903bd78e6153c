"""The environment that start.py installs: its versions, and imports without .pth files. Needs a network."""

import json
import os
import re
import shutil
import sys

import nbformat
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from drawline.paths import ROOT
from tests.support.decks import make_code_cell, save_notebook
from tests.support.installs import UV, create_source_repository, parse_pins, run_command

SCRIPTS_DIRECTORY = ".venv/Scripts" if os.name == "nt" else ".venv/bin"
PRINT_CLONE_NAME = """import helpers.plots, pathlib
print(ascii(pathlib.Path(helpers.__file__).parents[1].name))"""


@pytest.fixture(scope="module")
def ansi_environment(tmp_path_factory):
    """Environment variables as on Chinese Windows: Unicode file names, and GBK as the locale's encoding."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    if sys.platform != "linux":  # Windows has an ANSI code page already, and macOS uses only UTF-8
        return environment
    directory = tmp_path_factory.mktemp("locales")
    if not os.environ.get("CI") and not os.path.exists("/usr/share/i18n/locales/zh_CN"):
        pytest.skip("needs the `locales` package")
    run_command("localedef", "-f", "GBK", "-i", "zh_CN", directory / "zh_CN.GBK", cwd=directory)
    environment |= {"LOCPATH": str(directory), "LC_ALL": "zh_CN.GBK", "PYTHONUTF8": "1"}
    program = "import locale; print(locale.getencoding())"
    assert run_command(sys.executable, "-c", program, cwd=directory, env=environment) == "GBK\n"
    return environment


@pytest.fixture(scope="module", params=["uv", pytest.param("start.py", marks=pytest.mark.versions)])
def clone(request, tmp_path_factory, ansi_environment):
    """An installed clone whose path, in UTF-8, is invalid GBK. uv is the faster installer."""
    clone = create_source_repository(tmp_path_factory.mktemp("clone") / "我的 课")
    if request.param == "uv":
        run_command(*UV, "venv", "--python", sys.executable, cwd=clone)
        run_command(*UV, "pip", "install", "--python", ".venv", "-r", "requirements.txt", cwd=clone)
    else:
        notebook_path = save_notebook(clone.parent / "empty.ipynb")
        run_command(sys.executable, "start.py", "refresh", notebook_path, cwd=clone, env=ansi_environment)
    yield clone
    shutil.rmtree(clone / ".venv")


@pytest.fixture(params=["ANSI locale", "no .pth files"])
def environment(request, clone, ansi_environment):
    """Environment variables for a process in `clone`. Python skips the .pth files that iCloud hides."""
    if request.param == "ANSI locale":
        yield ansi_environment
        return
    paths = list(clone.glob(".venv/[Ll]ib/**/site-packages/*.pth"))
    renamed_paths = [path.rename(path.with_suffix(".hidden")) for path in paths]
    yield ansi_environment | {"LC_ALL": "C"}
    for path in renamed_paths:
        path.rename(path.with_suffix(".pth"))


def execute_cell(python, source, directory, environment):
    """Run `source` in a kernel of `python`, started as VS Code starts it, and return its last output."""
    argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (directory / "venv").mkdir()
    (directory / "venv" / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": "venv"}))
    spec_manager = KernelSpecManager(kernel_dirs=[str(directory)])
    kernel_manager = AsyncKernelManager(kernel_name="venv", kernel_spec_manager=spec_manager)
    notebook = nbformat.v4.new_notebook(cells=[make_code_cell(source)])
    client = NotebookClient(
        notebook, kernel_manager, allow_errors=True, coalesce_streams=True, startup_timeout=600
    )
    client.execute(cwd=str(directory), env=environment, cleanup_kc=True)
    return notebook.cells[0].outputs[-1]


def test_editor_kernel_imports_helpers(clone, environment, tmp_path):
    output = execute_cell(clone / SCRIPTS_DIRECTORY / "python", PRINT_CLONE_NAME, tmp_path, environment)
    assert output.get("text") == ascii(clone.name) + "\n", output


def test_drawline_command_and_its_kernel_import_helpers(clone, environment, tmp_path):
    notebook_path = save_notebook(tmp_path / "a.ipynb", make_code_cell(PRINT_CLONE_NAME))
    run_command(clone / SCRIPTS_DIRECTORY / "drawline", "refresh", "a.ipynb", cwd=tmp_path, env=environment)
    assert nbformat.read(notebook_path, 4).cells[0].outputs[-1].text == ascii(clone.name) + "\n"


def test_every_installed_package_is_pinned(clone):
    freeze_output = run_command(*UV, "pip", "freeze", "--python", ".venv", "--exclude-editable", cwd=clone)
    installed = parse_pins(freeze_output)
    unpinned = installed - parse_pins((ROOT / "constraints.txt").read_text())
    assert len(installed) > 50
    assert {pin.partition("==")[0] for pin in unpinned} <= {"pip", "setuptools"}  # bundled with Python


def test_traceback_shows_source_lines(tmp_path):
    """Pygments 3 escapes the colour codes in IPython's tracebacks, which makes them unreadable."""
    output = execute_cell(sys.executable, "x = 5  # five\nx / 0", tmp_path, dict(os.environ))
    traceback = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output.traceback))
    assert "1 x = 5  # five\n" in traceback
    assert "2 x / 0\n" in traceback
