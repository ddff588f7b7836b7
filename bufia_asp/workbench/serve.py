"""Starting and stopping the workbench."""

import logging
import secrets
import tempfile
import threading
import webbrowser
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from waitress.server import create_server

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import FilePath, InputFile
from bufia_asp.representations.registry import MODELS
from bufia_asp.workbench.bench import Bench
from bufia_asp.workbench.materials import File, Materials
from bufia_asp.workbench.routes import application

_LOOPBACK = "127.0.0.1"
_THREADS = 12


def serve(
    words: FilePath | None = None,
    features: FilePath | None = None,
    *,
    grammar: FilePath | None = None,
    model: FilePath | None = None,
    reading: Mapping[str, Any] | None = None,
    port: int = 0,
    browser: bool = True,
) -> None:
    """Serve the workbench on this computer until Ctrl-C, and print its address.

    `reading` has options of `read_words`, and `ipa`, `stress`, `tone_marks` or `breaks`.
    """
    reading = dict(reading or {})
    if model in MODELS:
        reading["model"], model = model, None
    materials = _materials([words, features, grammar, model], reading)
    token, ticket = secrets.token_urlsafe(), secrets.token_urlsafe()
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="bufia-"))
        bench = Bench(materials, Path(folder))
        for worker in bench.workers:
            stack.callback(worker.stop)
        app = application(bench, token, ticket)
        try:
            server: Any = create_server(app, host=_LOOPBACK, port=port, threads=_THREADS)
        except OSError as error:
            raise BufiaError(f"port {port}: {error.strerror}; leave out --port") from None
        stack.callback(server.close)
        address = f"http://{_LOOPBACK}:{server.effective_port}/"
        print(f"{address}?token={token}", flush=True)
        if browser:
            # Other users can see a program's arguments, so the browser is not given the token.
            opening = f"{address}?ticket={ticket}"
            threading.Thread(target=webbrowser.open, args=[opening], daemon=True).start()
        server.run()


def _materials(paths: list[FilePath | None], reading: Mapping[str, Any]) -> Materials:
    words, features, grammar, model = (File(str(path)) if path else None for path in paths)
    materials = Materials(words, features, grammar, model)
    for path in filter(None, paths):
        if not Path(path).is_file():
            raise BufiaError("this is no file; name one, or drop it on the page", str(path))
        if isinstance(path, InputFile) and path.encoding:
            materials = materials.choosing("encoding", f"{path}={path.encoding}")
        if path is paths[1] and isinstance(path, InputFile) and path.table_sheet:
            materials = materials.choosing("table_sheet", path.table_sheet)
    for option, given in reading.items():
        if isinstance(given, Mapping):
            given = [f"{name}={value}" for name, value in given.items()]
        for value in given if isinstance(given, list | tuple) else [given]:
            materials = materials.choosing(option, value)
    return materials
