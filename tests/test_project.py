"""The shape of the tree, and the package as it is installed."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections import Counter
from pathlib import Path

import pytest

import bufia_asp

ROOT = Path(__file__).parent.parent
LAYERS = """base factors settings ipa readers representations notation drawing proof index
statistics grammar search languages subregular nonce wording tiers learners identification stimuli
questions explanation experiments views workbench cli"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=True, **options).stdout


def test_imports_point_one_way():
    order = LAYERS.split()
    for path in ROOT.glob("bufia_asp/*/**/*.py"):
        package = path.relative_to(ROOT).parts[1]
        imported = re.findall(r"from bufia_asp\.(\w+)", path.read_text())
        assert max(map(order.index, imported), default=0) <= order.index(package), path


def test_no_file_or_class_has_the_name_of_another():
    paths = [path for path in ROOT.glob("bufia_asp/**/*.py") if path.name != "__init__.py"]
    classes = [
        name for path in paths for name in re.findall(r"(?m)^class _?(\w+)", path.read_text())
    ]
    for names in ([path.name for path in paths], classes):
        assert [name for name, count in Counter(names).items() if count > 1] == []


def test_a_grammar_shows_what_a_user_needs():
    names = [name for name in dir(bufia_asp.parse("*a")) if not name.startswith("_")]
    manual = (ROOT / "docs/reference/python.md").read_text()
    assert [name for name in names if f"`{name}" not in manual] == []


def test_help_and_the_checker_load_nothing_heavy():
    script = "import sys, bufia_asp.cli.main, bufia_asp.proof.attestations; print(*sys.modules)"
    assert not {"numpy", "pandas", "lark", "bufia_asp.index"} & {
        *run(sys.executable, "-c", script).split()
    }


def test_every_public_name_is_there_and_in_the_manual():
    manual = (ROOT / "docs/reference/python.md").read_text()
    for name in bufia_asp.__all__:
        assert getattr(bufia_asp, name).__name__ == name
        assert f"`{name}" in manual


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_learns(source, tmp_path):
    copy, target = tmp_path / "copy", tmp_path / "site"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    pip, offline = (
        [sys.executable, "-m", "pip"],
        ["--no-deps", "--no-index", "--no-build-isolation"],
    )
    if source == "wheel":
        run(*pip, "wheel", *offline, "-w", tmp_path, copy)
        [package] = tmp_path.glob("*.whl")
    else:
        identity = "-c", "user.name=test", "-c", "user.email=test@example.org"
        for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Copy"]):
            run("git", *arguments, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(*pip, "install", *offline, "--target", target, package)
    shutil.rmtree(copy)
    # Without site, the path file of the checkout's own install is not read.
    paths = [str(target), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    script = f"""import sys; sys.path[:0] = {paths!r}; import bufia_asp as b
grammar = b.learn(b.resource("data/toy.txt"), b.resource("data/toy.csv"), boundaries=False)
equal = bool(b.compare(grammar, b.resource("grammars/toy.grammar")))
print(b.__file__, equal, b.report(grammar)[:9])"""
    output = run(sys.executable, "-S", "-c", script, cwd=tmp_path)
    assert output.startswith(str(target))
    assert output.endswith("True <!doctype\n")
