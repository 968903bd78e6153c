"""Every supported platform can install the course from pinned wheels alone. Needs a network."""

import re
import subprocess
import sys

import pytest

from drawline.paths import ROOT
from tests.support.installs import create_source_repository, parse_pins, run_command

pytestmark = pytest.mark.versions

PYTHON_VERSIONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
SYSTEMS = ["pc-windows-msvc", "apple-darwin", "manylinux_2_28"]
PLATFORMS = [f"{architecture}-{system}" for system in SYSTEMS for architecture in ("x86_64", "aarch64")]
# JupyterLab needs this package. The README lists the combination as unsupported.
KNOWN_MISSING_WHEELS = {("aarch64-pc-windows-msvc", "3.11"): "pyyaml"}


@pytest.fixture(scope="module")
def cache_directory(tmp_path_factory):
    """uv's cache of the package index, shared by the tests of this module."""
    return tmp_path_factory.mktemp("index")


def resolve_requirements(requirements_files, platform, python_version, cache_directory):
    """Run `uv pip compile` offline, then online if that fails. Return the last CompletedProcess."""
    command = [sys.executable, "-m", "uv", "pip", "compile", *requirements_files, "--no-python-downloads"]
    command += ["--python-platform", platform, "--python-version", python_version]
    command += ["--cache-dir", cache_directory]
    for options in ["--offline"], []:
        result = subprocess.run([*command, *options], cwd=ROOT, capture_output=True, encoding="utf-8")
        if result.returncode == 0:
            break
    return result


@pytest.mark.parametrize("python_version", PYTHON_VERSIONS)
@pytest.mark.parametrize("platform", PLATFORMS)
def test_pinned_wheels_exist(cache_directory, platform, python_version):
    requirements_files = ["requirements-dev.txt", "requirements-build.txt"]
    result = resolve_requirements(requirements_files, platform, python_version, cache_directory)
    if result.returncode and (missing_package := KNOWN_MISSING_WHEELS.get((platform, python_version))):
        assert missing_package in result.stderr
        return
    assert result.returncode == 0, result.stderr
    # uv names constraints.txt as a source of each package whose pin applies on this platform.
    entries = re.findall(r"(?m)^\w.*(?:\n +#.*)*", result.stdout)
    assert len(entries) > 100
    assert [entry for entry in entries if "-c constraints.txt" not in entry] == []
    assert parse_pins(result.stdout) <= parse_pins((ROOT / "constraints.txt").read_text())


def test_missing_wheel_is_detected(cache_directory, tmp_path):
    requirements_file = tmp_path / "pins.txt"
    options = re.findall(r"(?m)^--.*", (ROOT / "requirements.txt").read_text())
    requirements_file.write_text("\n".join([*options, "scipy==1.17.1"]))
    result = resolve_requirements([requirements_file], PLATFORMS[0], "3.15", cache_directory)
    assert "no usable wheels" in result.stderr


def test_constraints_are_up_to_date(tmp_path):
    source_directory = create_source_repository(tmp_path / "source")
    run_command(sys.executable, "tools/update_constraints.py", cwd=source_directory)
    assert (source_directory / "constraints.txt").read_text() == (ROOT / "constraints.txt").read_text()
