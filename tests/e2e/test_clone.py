"""A learner edits a lesson in a clone, pulls a change to the same lesson, and starts the course again."""

import json
import os
import shutil
import subprocess
import sys

from drawline.paths import ROOT
from tests.support.installs import init_repository, run_git

LESSON_NAME = "01_sequential_pla.ipynb"
# Runs the clone's start.py and drawline, with stubs for the install and for JupyterLab's server.
START_SCRIPT = """
import start, drawline.cli.lab, drawline.__main__
start.install_requirements = lambda requirements_file: None
start.exec_in_venv = lambda module, *argv: drawline.__main__.main(argv)
drawline.cli.lab._start_server = lambda options, messages: print(*options, *messages, sep="\\n")
start.main()
"""


def start_course(clone):
    """Run `START_SCRIPT` in `clone`, and return the server's options and the status messages as text."""
    command = [sys.executable, "-c", START_SCRIPT]
    return subprocess.check_output(command, cwd=clone, env=os.environ | {"PYTHONUTF8": "1"}, encoding="utf-8")


def replace_in_file(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_edits_survive_pull(tmp_path):
    origin, clone = tmp_path / "origin", tmp_path / "clone"
    for name in "drawline", "notebooks":
        shutil.copytree(ROOT / name, origin / name)
    for name in "start.py", ".gitignore":
        shutil.copy(ROOT / name, origin)
    init_repository(origin)
    run_git("clone", origin, clone, cwd=tmp_path)

    copy_path = clone / "my-course" / LESSON_NAME
    assert f"root_dir={copy_path.parent}\n" in start_course(clone)
    replace_in_file(copy_path, "my_weights = ...", "my_weights = [0, -3, -2.5]")
    edited_content = copy_path.read_bytes()
    assert run_git("status", "--porcelain", cwd=clone) == ""
    assert "newer" not in start_course(clone)

    replace_in_file(origin / "notebooks" / LESSON_NAME, "my_weights = ...", "my_new_weights = ...")
    run_git("commit", "-am", "Correct the lesson", cwd=origin)
    run_git("pull", cwd=clone)
    assert f"newer version of: {LESSON_NAME}\n" in start_course(clone)
    assert copy_path.read_bytes() == edited_content

    renamed_path = copy_path.rename(copy_path.with_name("edited.ipynb"))  # as the message advises
    assert "newer" not in start_course(clone)
    assert "my_new_weights" in json.dumps(json.loads(copy_path.read_bytes()))
    assert renamed_path.read_bytes() == edited_content
