"""Extraction of a lesson's images for the site, for each Markdown image syntax."""

import base64

import nbformat
import pytest

from drawline.export.site import images


@pytest.mark.parametrize(
    "source",
    [
        "![a](img/my%20图.png)",
        "![a](<img/my 图.png>)",
        '<img src="img/my 图.png" width=200>',
        "![a][r]\n\n[r]: img/my%20%E5%9B%BE.png",
        "![a](attachment:image.png)",
    ],
)
def test_extract_images_rewrites_url(tmp_path, source):
    (tmp_path / "img").mkdir()
    (tmp_path / "img" / "my 图.png").write_bytes(b"image")
    cell = nbformat.v4.new_markdown_cell(source)
    cell.attachments = {"image.png": {"image/png": base64.b64encode(b"image").decode()}}
    notebook = nbformat.v4.new_notebook(cells=[cell])
    ((url, content),) = images.extract_images(tmp_path / "a.ipynb", notebook).items()
    assert content == b"image"
    assert url.isascii() and url in notebook.cells[0].source
