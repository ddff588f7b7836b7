import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from bufia_asp.cli.main import main

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(autouse=True)
def _from_the_root(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("the published corpora are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def quechua(shared):
    folder = shared / "corpora/quechua"
    folds = folder / "CrossValidationFolds"
    return SimpleNamespace(
        folder=folder,
        folds=folds,
        features=folder / "features.csv",
        train=folds / "0/Experiment 1/train0",
        tiers={
            "succ": "[]",
            "dorsal": "k g K q G Q i u e o a",
            "c-dorsal": "k g K q G Q @",
            "laryngeal": "p t c k q b d z g G P T C K Q h V @",
        },
    )


@pytest.fixture
def bufia(capsys):
    """The command line, in this process."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture(scope="module")
def browser():
    flags = ["--disable-gpu", "--disable-quic"]
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=flags)
