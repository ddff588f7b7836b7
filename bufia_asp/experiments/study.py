"""Reading a study: corpora, folds and a grid of settings, from TOML."""

import glob
import inspect
import tomllib
from collections.abc import Iterator, Mapping
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from bufia_asp.base import limits
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.base.text import FilePath, name_of, read_text
from bufia_asp.learners.request import all_options
from bufia_asp.readers.entries import read_words

FILES = ("words", "train", "features", "licit", "illicit", "tune_licit", "tune_illicit")
READING = tuple(inspect.signature(read_words).parameters)[1:]

_TOP = {"folds": int, "seed": int, "corpora": dict, "settings": dict}
_CORPUS: dict[str, Any] = {
    **dict.fromkeys(FILES, str | list),
    **dict.fromkeys(["words", "train", "features", "root_end"], str),
    **dict.fromkeys(READING, str | int | list | dict),
    "tiers": str | list | dict,
    "folds": int,
    "group": str | int,
}
_LISTS = ("keep", "drop", "tiers")


class StudyRun(NamedTuple):
    corpus: str
    family: str
    """The name in the study, which a pattern gives to many corpora."""
    fold: int
    settings: dict[str, Any]
    """The values from the grid, as they were written."""
    data: dict[str, Any]
    """The corpus's entries, with whole paths, and the study's folds and seed."""
    options: dict[str, Any]
    """What `learn` gets."""


def read_study(path: FilePath) -> list[StudyRun]:
    try:
        return _runs(tomllib.loads(read_text(path)), Path(path).resolve().parent)
    except tomllib.TOMLDecodeError as error:
        raise BufiaError(f"this is not TOML: {error}", name_of(path)) from None
    except BufiaError as error:
        raise BufiaError(error.message, name_of(path), error.line) from None


def _runs(study: dict[str, Any], folder: Path) -> list[StudyRun]:
    study = _checked(study, _TOP, "at the top")
    if not study.get("corpora"):
        raise BufiaError('there is no corpus; add [corpora.NAME], with words = "FILE"')
    grid = _grid(study.get("settings", {}))
    combinations = prod(map(len, grid.values()))
    shared = {"folds": study.get("folds", 5), "seed": study.get("seed", 0)}
    runs: list[StudyRun] = []
    for family, entries in study["corpora"].items():
        for corpus, data in _corpora(family, shared | _corpus_entries(family, entries), folder):
            if not 0 < data["folds"] * combinations <= limits.RUNS - len(runs):
                message = f"a study has 1 to {limits.RUNS:,} runs; change the folds or the grid"
                raise BufiaError(message)
            for fold, values in product(range(data["folds"]), product(*grid.values())):
                settings = dict(zip(grid, values, strict=True))
                paths = {key: _paths(data[key], folder, fold) for key in FILES if key in data}
                options = _located({"tiers": data.get("tiers")} | settings, folder)
                runs.append(StudyRun(corpus, family, fold, settings, data | paths, options))
    return runs


def _grid(settings: object) -> dict[str, list[Any]]:
    """For each setting, its values."""
    options = all_options()
    known = dict.fromkeys(["model", "tiers", *options], object)
    grid = {}
    for name, values in _checked(settings, known, "in settings").items():
        grid[name] = values if _is_grid(name, values) else [values]
        kind = options[name].kind if name in options else None
        if kind in (bool, int) and any(type(value) is not kind for value in grid[name]):
            example = "true" if kind is bool else "3"
            raise BufiaError(f"'{name}' takes values such as {example}, unquoted")
    return grid


def _corpus_entries(name: str, entries: object) -> dict[str, Any]:
    data = _checked(entries, _CORPUS, f"in corpus {name}")
    if ("words" in data) == ("train" in data):
        raise BufiaError(f"give corpus {name} either words, to be split, or train")
    if "tune_licit" in data and "tune_illicit" not in data:
        raise BufiaError(f"corpus {name} needs tune_illicit as well, to be tuned")
    if "train" in data and "{fold}" not in data["train"]:
        data["folds"] = 1
    return data


def _corpora(name: str, data: dict[str, Any], folder: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """The corpus itself or, if its file is a pattern, one for each file that matches."""
    key = "words" if "words" in data else "train"
    if "*" not in data[key]:
        yield name, data
        return
    matches = sorted(glob.glob(data[key], root_dir=folder, recursive=True))  # noqa: PTH207
    files = [Path(match) for match in matches if (folder / match).is_file()]
    if not files:
        raise BufiaError(f"no file matches '{data[key]}'; paths begin at the study's folder")
    distinct = len({file.stem for file in files}) == len(files)
    for file in files:
        corpus = file.stem if distinct else file.as_posix()
        yield corpus, data | {key: str(file)}


def _located(options: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Tiers and models may be files, which lie beside the study."""
    for key in ("tiers", "model"):
        given = options.get(key)
        if isinstance(given, str) and (folder / given).is_file():
            options[key] = str(folder / given)
    return options


def _checked(entries: object, known: Mapping[str, Any], where: str) -> dict[str, Any]:
    if not isinstance(entries, dict):
        raise BufiaError(f"write entries as NAME = VALUE {where}")
    named = {key.replace("-", "_"): value for key, value in entries.items()}
    for key, value in named.items():
        if key not in known:
            raise BufiaError(f"no entry '{key}' {where}; {suggestion(key, known)}")
        if not isinstance(value, known[key]):
            raise BufiaError(
                f"'{key}' {where} cannot be {value!r}; see docs/reference/experiments.md"
            )
    return named


def _is_grid(name: str, values: object) -> bool:
    """Where a setting is itself a list, only a list of lists varies it."""
    if not isinstance(values, list):
        return False
    return name not in _LISTS or any(isinstance(value, list | dict) for value in values)


def _paths(given: str | list[object], folder: Path, fold: int) -> list[str]:
    names = [given] if isinstance(given, str) else given
    return [str(folder / str(name).replace("{fold}", str(fold))) for name in names]
