"""The example notebook, run in a real kernel."""

from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient


# Jupyter's own libraries warn of each other.
@pytest.mark.filterwarnings("ignore")
def test_the_notebook_runs_and_draws(tmp_path):
    notebook = nbformat.read(Path(__file__).parents[2] / "docs/example.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    pages = [data["text/html"] for data in shown if "text/html" in data]
    assert sum("image/svg+xml" in data for data in shown) == 4
    assert ["<iframe" in page for page in pages] == [False, False, True, True]
    assert all("<svg" in page for page in pages[:2])
    assert shown[-1]["text/plain"] == "4968057848"
