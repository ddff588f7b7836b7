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
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?", re.DOTALL | re.MULTILINE)
RUNNABLE = re.compile(r"```(sh|bash|python|grammar)\n")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return BLOCK.sub("", page.read_text())


def links(page):
    """The file and the anchor of each relative link."""
    for link in re.findall(r"\]\(([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        if "://" not in link:
            name, _, anchor = link.partition("#")
            yield (page.parent / (name or page.name)).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


@pytest.mark.parametrize("page", [p for p in PAGES if RUNNABLE.search(p.read_text())], ids=name_of)
def test_the_examples(page, bufia, tmp_path):
    assert bufia("examples", tmp_path).status == 0
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    script = ""
    for kind, code, expected in BLOCK.findall(page.read_text()):
        if kind == "grammar":
            assert len(parse(code))
        elif kind in ("toml", "prolog"):
            (tmp_path / code.split()[1]).write_text(code)
        elif kind == "bash" and expected:
            kind, code = "sh", code.rpartition(".venv/bin/")[2]
        if kind not in ("sh", "python"):
            continue
        script += code * (kind == "python")
        command = ["sh", "-ec", code] if kind == "sh" else [sys.executable, "-c", script]
        result = subprocess.run(
            command, cwd=tmp_path, env=os.environ | path, capture_output=True, text=True
        )
        assert result.returncode == 0, result.stderr
        for line in expected.splitlines():
            assert line in result.stdout + result.stderr


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_the_links(page):
    for target, anchor in links(page):
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def test_the_index_leads_to_every_page():
    index = ROOT / "docs/README.md"
    linked = {target for target, _ in links(index)}
    assert {page.resolve() for page in ROOT.glob("docs/**/*.md") if page != index} <= linked


def test_the_notebook():
    notebook = nbformat.read(ROOT / "docs/guides/tutorial.ipynb", 4)
    NotebookClient(notebook, timeout=120).execute()
    shown = [
        out["data"] for cell in notebook.cells for out in cell.get("outputs", ()) if "data" in out
    ]
    assert all({"text/html", "image/svg+xml"} & set(data) for data in shown)
    assert "<svg" in shown[-1]["text/html"]
