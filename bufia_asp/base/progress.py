"""What a long run is doing now. The command line shows it; the library stays silent."""

_latest = ""


def report(message: str) -> None:
    global _latest
    _latest = message


def latest() -> str:
    return _latest
