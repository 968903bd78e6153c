"""`write_if_new` is atomic and never overwrites, with and without hard links."""

import errno
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from drawline import files


@pytest.fixture(params=["hard links", "no hard links"])
def directory(request, tmp_path, monkeypatch):
    """An empty directory on a file system with or without hard links."""

    def reject_link(*_):
        raise OSError(errno.EPERM, "Operation not permitted")  # as exFAT does

    if request.param == "no hard links":
        monkeypatch.setattr(os, "link", reject_link)
    return tmp_path


def test_existing_file_is_kept(directory):
    target = directory / "tables" / ("a" * 100 + ".csv")
    assert files.write_if_new(target, b"first") is True
    assert files.write_if_new(target, b"second") is False
    assert target.read_bytes() == b"first"
    assert list(target.parent.iterdir()) == [target]


def test_file_created_during_the_write_is_kept(directory, monkeypatch):
    target = directory / "a.csv"
    monkeypatch.setattr(os, "fsync", lambda _: target.write_bytes(b"other process"))
    assert files.write_if_new(target, b"upload") is False
    assert target.read_bytes() == b"other process"
    assert list(directory.iterdir()) == [target]


def test_exactly_one_concurrent_writer_succeeds(directory, monkeypatch):
    target, contents = directory / "a.csv", [bytes([index]) * 1000 for index in range(8)]
    barrier = threading.Barrier(len(contents))
    monkeypatch.setattr(os, "fsync", lambda _: barrier.wait())
    with ThreadPoolExecutor(len(contents)) as pool:
        results = list(pool.map(lambda content: files.write_if_new(target, content), contents))
    assert results.count(True) == 1
    assert target.read_bytes() == contents[results.index(True)]


def test_parent_that_is_a_file_raises(directory):
    (directory / "tables").touch()
    with pytest.raises(OSError, match="tables"):
        files.write_if_new(directory / "tables" / "a.csv", b"upload")
