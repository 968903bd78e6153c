"""`drawline lab` separates its path from JupyterLab's options, and validates both before it copies."""

import os
from pathlib import Path

import pytest

from drawline import paths
from drawline.cli.commands import main
from drawline.lessons import find_lessons, list_bundled_lessons
from drawline.paths import NOTEBOOKS_DIRECTORY

LESSON_NAME = "01_sequential_pla.ipynb"


def test_copies_only_missing_lessons(tmp_path, server_options, capsys):
    directory = tmp_path / "my 课程"
    directory.mkdir()
    (directory / LESSON_NAME).write_text("my answers")
    main(["lab", "my 课程", "--port", "9000"])
    assert (directory / LESSON_NAME).read_text() == "my answers"
    assert LESSON_NAME not in capsys.readouterr().out.splitlines()[1]  # the list of copied files
    for lesson in list_bundled_lessons():
        assert lesson.name == LESSON_NAME or (directory / lesson.name).read_bytes() == lesson.read_bytes()
    assert f"--ServerApp.root_dir={directory}" in server_options
    assert server_options[-2:] == ["--port", "9000"]
    assert os.environ["JUPYTER_PREFER_ENV_PATH"] == "1"


@pytest.mark.parametrize(
    ("arguments", "directory"),
    [
        ("--port 9000", "."),
        ("--port 9000 course", "course"),
        ("--no-browser course --port=9000", "course"),
        ("-y --debug course", "course"),
        ("--IdentityProvider.token secret build", "build"),
    ],
)
def test_finds_directory_among_options(tmp_path, server_options, arguments, directory):
    main(["lab", *arguments.split()])
    expected = [tmp_path / directory / lesson.name for lesson in list_bundled_lessons()]
    assert sorted(tmp_path.rglob("*.ipynb")) == expected
    assert server_options[0] == f"--ServerApp.root_dir={tmp_path / directory}"
    assert server_options[2:] == [argument for argument in arguments.split() if argument != directory]


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        ("course --prot 9000", "no option --prot"),
        ("course --prot=9000", "no option --prot"),
        ("course --Port 9000", "no option --Port"),
        ("--no-brower course", "no option --no-brower"),
        ("course --port many", "'port'"),
        ("course --port", "expected one argument"),
        ("course other", "one directory"),
        ("--notebook-dir course", "without an option"),
        ("missing.ipynb", "no notebook"),
    ],
)
def test_invalid_arguments_have_no_effect(tmp_path, server_options, capsys, arguments, expected_message):
    with pytest.raises(SystemExit) as exit_info:
        main(["lab", *arguments.split()])
    assert expected_message in f"{exit_info.value} {capsys.readouterr().err}"
    assert server_options == os.listdir(tmp_path) == []


def test_rejects_file_as_directory(server_options):
    Path("notes.txt").write_text("notes")
    with pytest.raises(SystemExit, match="notes.txt"):
        main(["lab", "notes.txt"])
    assert server_options == []


def test_clone_root_opens_default_workspace(server_options):
    main(["lab", str(paths.ROOT)])
    assert server_options[0] == f"--ServerApp.root_dir={paths.WORKSPACE_DIRECTORY}"
    assert find_lessons(["1"]) == [paths.WORKSPACE_DIRECTORY / LESSON_NAME]
    assert find_lessons([str(NOTEBOOKS_DIRECTORY)]) == list_bundled_lessons()


@pytest.mark.parametrize("path", [NOTEBOOKS_DIRECTORY, NOTEBOOKS_DIRECTORY / LESSON_NAME])
def test_opens_bundled_lessons_without_copying(tmp_path, server_options, path):
    main(["lab", str(path)])
    assert server_options[0] == f"--ServerApp.root_dir={NOTEBOOKS_DIRECTORY}"
    assert server_options[1].endswith(LESSON_NAME if path.is_file() else list_bundled_lessons()[0].name)
    assert os.listdir(tmp_path) == []
