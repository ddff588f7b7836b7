"""The files that ship with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the three folders inside the package; a checkout holds them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "encodings").is_dir() else _PACKAGE.parent


def resource(name: str) -> Path:
    """The path of a shipped file, such as `data/parupa.txt` or `grammars/toy.grammar`."""
    return _ROOT / name
