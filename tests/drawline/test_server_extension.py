"""The server extension, in a Jupyter Server that is initialised but does not listen."""

import json
import os
import subprocess
import sys

import pytest

from drawline.posters import WIDGET_VIEW

# Saves a signed notebook with a live widget, as another program would, and opens it through the server.
# It runs in a subprocess, since a `ServerApp` installs signal handlers and an event loop.
SCRIPT = """
import asyncio, json, sys
import nbformat
from jupyter_core.utils import ensure_async
from jupyter_server.serverapp import ServerApp
from drawline.posters import WIDGET_VIEW, make_output_metadata

server = ServerApp(jpserver_extensions={"drawline.server_extension": True, "jupyterlab": True})
server.initialize(sys.argv[1:], find_extensions=False, new_httpserver=False)
manager = server.contents_manager

data = {"text/plain": "poster", WIDGET_VIEW: {"model_id": "a"}}
output = nbformat.v4.new_output("display_data", data, metadata=make_output_metadata())
notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=[output])])
nbformat.write(notebook, "live.ipynb")
manager.notary.sign(nbformat.read("live.ipynb", as_version=4))

async def open_and_save():
    await ensure_async(manager.save({"type": "notebook", "content": notebook}, "saved.ipynb"))
    return await ensure_async(manager.get("live.ipynb"))

(cell,) = asyncio.run(open_and_save())["content"].cells
print(json.dumps({"cell": cell, "base_class": type(manager).__base__.__name__}))
"""


@pytest.mark.parametrize("class_name", ["FileContentsManager", "AsyncFileContentsManager"])
def test_configured_manager_opens_and_saves_posters(tmp_path, class_name):
    option = f"--ServerApp.contents_manager_class=jupyter_server.services.contents.filemanager.{class_name}"
    directories = {f"JUPYTER_{name}_DIR": str(tmp_path / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    stdout = subprocess.check_output(
        [sys.executable, "-c", SCRIPT, option], cwd=tmp_path, env=os.environ | directories
    )
    result = json.loads(stdout)
    assert result["base_class"] == class_name
    assert result["cell"]["outputs"][0]["data"] == {"text/plain": "poster"}
    assert result["cell"]["metadata"]["trusted"]
    assert WIDGET_VIEW not in (tmp_path / "saved.ipynb").read_text(encoding="utf-8")
