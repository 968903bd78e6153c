"""start.py, on a stub of the course that installs with no network. .ci/run starts the real course."""

import json
import os
import re
import runpy
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest

from drawline.paths import ROOT

STUB_PROGRAM = """import json, os, sys
print(json.dumps(dict(version={version}, prefix=sys.prefix, cwd=os.getcwd(), argv=sys.argv[1:])))
"""


def require_stub_wheel(course, version):
    """Make `course` require a wheel whose `drawline` and `pytest` modules print their invocation as JSON."""
    name, program = f"stub-{version}", STUB_PROGRAM.format(version=version)
    with zipfile.ZipFile(course / f"{name}-py3-none-any.whl", "w") as wheel:
        wheel.writestr("drawline/__main__.py", program)
        wheel.writestr("pytest.py", program + "sys.exit(3)")
        wheel.writestr(f"{name}.dist-info/METADATA", f"Metadata-Version: 2.1\nName: stub\nVersion: {version}")
        wheel.writestr(f"{name}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{name}.dist-info/RECORD", "")
    (course / "requirements.txt").write_text(f"--no-index\n./{name}-py3-none-any.whl\n")


def run_start(course, *arguments):
    """Run start.py from the parent directory of `course`, and return the CompletedProcess."""
    command = [sys.executable, course / "start.py", *arguments]
    return subprocess.run(command, cwd=course.parent, capture_output=True, text=True, errors="replace")


def parse_invocation(result):
    """Return the dictionary that `STUB_PROGRAM` printed on the last line of `result.stdout`."""
    assert result.stdout.endswith("}\n"), result.stdout + result.stderr
    return json.loads(result.stdout.splitlines()[-1])


def load_start_function(course, name):
    """Return the function `name` of the start.py in `course`."""
    return runpy.run_path(str(course / "start.py"))[name]


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A directory with the real start.py, and requirements files that install only the stub wheel."""
    monkeypatch.delenv("PYTHONPATH", raising=False)  # it could shadow the stub with the real drawline
    course = tmp_path / "my 课程"
    for name in "tools", "drawline":
        shutil.copytree(ROOT / name, course / name)
    for name in "start.py", "pyproject.toml":
        shutil.copy(ROOT / name, course)
    (course / "constraints.txt").touch()
    (course / "requirements-build.txt").write_text("--no-index\npip\n")
    (course / "requirements-slides.txt").write_text("-r requirements.txt\n")
    (course / "requirements-site.txt").write_text("-r requirements-slides.txt\n")
    (course / "requirements-dev.txt").write_text("-r requirements-site.txt\n")
    require_stub_wheel(course, version=1)
    return course


def test_installs_once_and_forwards_arguments(course):
    expected = {"version": 1, "prefix": str(course / ".venv"), "cwd": str(course.parent)}
    actual = parse_invocation(run_start(course, "--port", "9000"))
    assert actual == expected | {"argv": ["lab", str(course), "--port", "9000"]}

    result = run_start(course, "test", "-k", "pla")
    actual = parse_invocation(result)
    pytest_argv = actual.pop("argv")
    assert actual == expected | {"cwd": str(course)}
    assert pytest_argv[0] == "--nbval" and pytest_argv[-2:] == ["-k", "pla"]
    assert result.returncode == 3

    next(course.glob("*.whl")).unlink()  # any further install would now fail
    argv = ["slides", "1", "--out", "a b"]
    assert parse_invocation(run_start(course, *argv)) == expected | {"argv": argv}
    (course / "requirements-dev.txt").write_text("--no-index\n./missing.whl\n")
    assert "The install failed" in run_start(course, "test").stderr
    assert "Installing" not in run_start(course).stdout


def test_reinstalls_after_failure_update_or_move(course):
    next(course.glob("*.whl")).unlink()
    result = run_start(course)
    assert result.returncode == 1 and "run this command again" in result.stderr

    require_stub_wheel(course, version=1)
    (site_packages,) = course.glob(".venv/**/site-packages")
    with zipfile.ZipFile(next(course.glob("*.whl"))) as wheel:  # simulate an interrupted pip install
        wheel.extractall(site_packages, [name for name in wheel.namelist() if "dist-info" in name])
    assert parse_invocation(run_start(course))["version"] == 1

    require_stub_wheel(course, version=2)
    assert parse_invocation(run_start(course))["version"] == 2

    moved_course = course.rename(course.with_name("moved"))
    invocation = parse_invocation(run_start(moved_course))
    assert (invocation["version"], invocation["prefix"]) == (2, str(moved_course / ".venv"))
    assert str(moved_course) in next(moved_course.glob(".venv/*/activate")).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["constraints.txt", "requirements-build.txt", "pyproject.toml", "tools/build_backend.py"]
)
def test_hash_covers_install_inputs(course, name):
    hash_install_inputs = load_start_function(course, "hash_install_inputs")
    previous_hash = hash_install_inputs("requirements.txt")
    with (course / name).open("a") as stream:
        stream.write("# changed\n")
    assert hash_install_inputs("requirements.txt") != previous_hash


def test_recovers_from_undecodable_pth_file(course):
    run_start(course)
    (site_packages,) = course.glob(".venv/**/site-packages")
    (site_packages / "_drawing_the_line.pth").write_bytes(b"/\x81\xff")  # neither UTF-8, GBK nor cp1252
    result = run_start(course)
    assert parse_invocation(result)["version"] == 1
    assert "Fatal" not in result.stderr


def test_version_installs_nothing(course):
    pyproject = course / "pyproject.toml"
    pyproject.write_text(re.sub(r'(?m)^version = ".*"', 'version = "7.8.9"', pyproject.read_text()))
    result = run_start(course, "--version")
    assert (result.returncode, result.stdout) == (0, "drawline 7.8.9\n")
    assert ".venv" not in os.listdir(course)


def test_rejects_old_python(course, monkeypatch):
    main = load_start_function(course, "main")
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"needs 3\.11 or later"):
        patch.setattr(sys, "version_info", (3, 10, 13))
        main()


def test_help_and_usage_errors_install_nothing(course):
    assert "python start.py slides" in run_start(course, "--help").stdout
    assert "'tests' is not a command" in run_start(course, "tests").stderr
    assert "--out DIR" in run_start(course, "slides", "--help").stdout
    assert "unrecognized arguments: --in" in run_start(course, "slides", "--in").stderr
    assert ".venv" not in os.listdir(course)


@pytest.mark.parametrize(
    ("requirements", "expected_pattern"),
    [("--no-index\nnumpy", "no ready-made build .* Python 3"), ("--index-url {url}\nnumpy", "network")],
)
def test_diagnose_pip_failure(course, requirements, expected_pattern):
    """This runs the real pip, so that it fails if pip's messages change."""
    with socket.socket() as bound_socket:  # it never listens, so connections to it are refused
        bound_socket.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{bound_socket.getsockname()[1]}"
        (course / "failing.txt").write_text(requirements.format(url=url))
        command = [sys.executable, "-m", "pip", "--isolated", "download", "--retries=1", "-r", "failing.txt"]
        environment = os.environ | {"PIP_CONFIG_FILE": os.devnull, "no_proxy": "*"}
        result = subprocess.run(command, cwd=course, env=environment, capture_output=True, text=True)
    assert re.search(expected_pattern, load_start_function(course, "diagnose_pip_failure")(result.stderr))
