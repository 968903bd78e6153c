"""Extraction of the images in a lesson's Markdown cells, from files or from cell attachments."""

import base64
import hashlib
import html
import re
from pathlib import Path
from urllib.parse import unquote

from nbconvert.filters import markdown2html
from nbformat import NotebookNode

from ..slides.decks import resolve_image_path


def extract_images(lesson_path: Path, notebook: NotebookNode) -> dict[str, bytes]:
    """Rewrite each image URL in `notebook` to "images/<hash>.<suffix>", and return `{new URL: content}`."""
    images = {}
    for cell in notebook.cells:
        attachments = cell.pop("attachments", {})
        if cell.cell_type != "markdown":
            continue
        if attachments:
            cell.source = cell.source.replace("attachment:", "")
        urls = re.findall(r"""<img [^>]*\bsrc=["'](?!data:)([^"']+)""", markdown2html(cell.source))
        for url in map(html.unescape, urls):
            name = unquote(url)
            if name in attachments:
                content = base64.b64decode(next(iter(attachments[name].values())))
            else:
                content = resolve_image_path(lesson_path, name).read_bytes()
            new_url = f"images/{hashlib.sha256(content).hexdigest()[:12]}{Path(name).suffix}"
            images[new_url] = content
            # The Markdown source may percent-encode all of the URL, none of it, or only its spaces.
            url_pattern = "|".join(map(re.escape, [url, name, name.replace(" ", "%20")]))
            cell.source = re.sub(rf"""(?<=[(<"' ])(?:{url_pattern})(?=[)>"'\s]|$)""", new_url, cell.source)
    return images
