"""A clip plays inline in a real notebook."""

import base64
import re
from pathlib import Path

import nbformat
from checks import decode
from nbclient import NotebookClient


def test_a_clip_is_one_inline_video_and_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    sources = [
        "import os\nos.environ['PATH'] = ''\nimport matplotlib.pyplot as plt\nimport splitviz",
        "splitviz.clip('1d', size='320x180', fps=4, speed=4, title='\"><b>')",
        "plt.get_fignums()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    NotebookClient(notebook, kernel_name="python3").execute()
    (output,), (figures,) = (cell.outputs for cell in notebook.cells[1:])
    assert figures.data["text/plain"] == "[]"
    assert output.data["text/plain"].startswith("<Clip 1d: 50 rows")
    page = output.data["text/html"]
    assert re.findall(r"<(\w+)", page) == ["video"]
    Path("a.mp4").write_bytes(base64.b64decode(re.search(r'data:video/mp4;base64,([^"]+)', page)[1]))
    seconds = float(re.search(r"([\d.]+) s>", output.data["text/plain"])[1])
    assert decode("a.mp4").shape == (round(seconds * 4), 180, 320, 3)
