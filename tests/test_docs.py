"""The manual's examples, run page by page in a folder with the sample files."""

import os
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from bufia_asp import parse

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
RUNNABLE = re.compile(r"```(sh|python|grammar)\n")


@pytest.mark.parametrize(
    "page", [p for p in PAGES if RUNNABLE.search(p.read_text())], ids=lambda p: p.name
)
def test_the_examples(page, bufia, tmp_path):
    assert bufia("examples", tmp_path).status == 0
    (tmp_path / "authors").symlink_to(ROOT.parent / "shared/corpora/quechua")
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    script = ""
    for kind, code, expected in BLOCK.findall(page.read_text()):
        if kind == "grammar":
            assert len(parse(code))
        elif kind in ("toml", "prolog"):
            (tmp_path / code.split()[1]).write_text(code)
        elif kind == "bash" and expected:
            kind, code = "sh", code.rpartition(".venv/bin/")[2]
        if kind not in ("sh", "python") or (
            "authors" in code and not (tmp_path / "authors").exists()
        ):
            continue
        script += code * (kind == "python")
        command = ["sh", "-ec", code] if kind == "sh" else [sys.executable, "-c", script]
        result = subprocess.run(
            command, cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        for line in expected.splitlines():
            assert line in result.stdout + result.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links(page):
    for name, anchor in re.findall(r"\]\(([\w./]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / (name or page.name)
        assert target.exists()
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else [""]
        assert anchor in (text.lower().replace(" ", "-").replace("'", "") for text in headings)


def test_the_notebook():
    notebook = nbformat.read(ROOT / "docs/tutorial.ipynb", 4)
    NotebookClient(notebook, timeout=120).execute()
    shown = [
        out["data"] for cell in notebook.cells for out in cell.get("outputs", ()) if "data" in out
    ]
    assert all({"text/html", "image/svg+xml"} & set(data) for data in shown)
    assert "<svg" in shown[-1]["text/html"]
