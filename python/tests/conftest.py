import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest


@pytest.fixture
def command():
    """The `queens` that was installed with the package."""
    return str(Path(sysconfig.get_path("scripts")) / "queens")


@pytest.fixture
def python(tmp_path):
    """Starts a script in an interpreter of its own."""
    children = []

    def start(source):
        script = tmp_path / f"script{len(children)}.py"
        script.write_text(textwrap.dedent(source))
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        children.append(subprocess.Popen([sys.executable, "-u", script], cwd=tmp_path, text=True, **pipes))
        return children[-1]

    yield start
    for child in children:
        with child:
            child.kill()
