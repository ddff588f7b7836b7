"""The state of the workbench, and the changes to it that take no time."""

import json
import tempfile
import threading
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any

from werkzeug.datastructures import FileStorage
from werkzeug.utils import secure_filename

from bufia_asp.base.resources import resource
from bufia_asp.base.text import suffix
from bufia_asp.workbench.jobs import WORKER_OF, reply_to
from bufia_asp.workbench.materials import File, Materials, Value, arguments_for
from bufia_asp.workbench.replies import Reply, shown
from bufia_asp.workbench.revisions import History, Revision
from bufia_asp.workbench.worker import Worker

SAMPLES = {
    "Vowel harmony": ("data/parupa.txt", None, ()),
    "Final devoicing": ("data/devoicing.txt", "data/devoicing.csv", ()),
    "Tone melodies": ("data/tones.txt", None, (("model", "autosegmental"),)),
}


class Bench:
    def __init__(self, materials: Materials, folder: Path) -> None:
        """`folder` is its own, for copies of the files that are dropped on the page."""
        self.folder = folder
        self.history = History(Revision(materials))
        self.workers = [Worker(folder / f"progress {n}") for n in sorted({*WORKER_OF.values()})]
        self.lock = threading.Lock()

    @property
    def revision(self) -> Revision:
        return self.history.done[-1][1]

    def state(self) -> dict[str, Any]:
        self._notice_a_mended_grammar()
        number, revision = self.history.done[-1]
        files = shown("materials.html", materials=revision.materials, typed=arguments_for)
        return {
            "version": f"{number} {revision.materials.as_on_disk().modified}",
            "materials": files.html,
            "text": revision.text,
            "file": PurePath(revision.grammar_file).name,
            "has": {
                "words": revision.materials.words is not None,
                "grammar": revision.original is not None,
                "edits": revision.is_edited,
                "undo": bool(self.history.done[1:]),
                "redo": bool(self.history.undone),
            },
        }

    def reply(self, name: str, arguments: dict[str, Any]) -> Reply | None:
        """A job's reply, or None while it runs. The revision that it makes is taken up."""
        number, revision = self.history.done[-1]
        revision = replace(revision, materials=revision.materials.as_on_disk())
        key = name, number, revision.materials.modified, json.dumps(arguments)
        work = partial(reply_to, name, revision, arguments)
        reply: Reply | None = self.workers[WORKER_OF[name]].result(name, key, work)
        if reply is None or reply.revision is None:
            return reply
        with self.lock:
            if number != self.history.done[-1][0]:
                return None  # It is asked for again, and made from what the user has done since.
            if revision.original is None:
                self.history.amend(reply.revision)
            else:
                self.history.add(reply.revision)
        return reply

    def edit(self, text: str) -> None:
        self.history.add_typed(replace(self.revision, text=text))

    def choose(self, option: str, value: Value) -> None:
        self._read(self.revision.materials.choosing(option, value))

    def withdraw(self, option: str, value: Value) -> None:
        materials = self.revision.materials
        others = tuple(each for each in materials.options if each != (option, value))
        self._read(materials._replace(options=others))

    def sample(self, name: str) -> None:
        self.history.add(Revision(_sample(name)))

    def upload(self, kind: str, upload: FileStorage) -> None:
        # Each has a folder to itself, since some formats look for the files beside them.
        name = upload.filename or kind
        path = Path(tempfile.mkdtemp(dir=self.folder)) / secure_filename(f"{kind}{suffix(name)}")
        upload.save(path)
        self.put(kind, File(str(path), name))

    def put(self, kind: str, file: File | None = None) -> None:
        """Take a file of this kind, or put it away."""
        materials = self.revision.materials
        if kind == "words" and materials.words:
            # What was said of one list is not true of another, nor is a sample's table.
            is_sample = materials.features in (_sample(name).features for name in SAMPLES)
            materials = materials._replace(
                options=(), features=None if is_sample else materials.features
            )
        materials = materials._replace(**{kind: file})  # type: ignore[arg-type]
        if kind == "grammar" and file:
            self.history.add(Revision(materials))
        else:
            self._read(materials)

    def _notice_a_mended_grammar(self) -> None:
        """It is to be opened again if its file, or the table or the model, has been saved since."""
        then = self.revision.materials
        now, others = then.as_on_disk(), slice(1 if then.words else 0, None)
        is_mended = then.modified[others] != now.modified[others]
        if then.grammar and is_mended and not self.revision.is_edited:
            self.history.amend(Revision(now))

    def _read(self, materials: Materials) -> None:
        """The grammar is learned or opened again, unless that would lose edits."""
        revision = self.revision
        keeps = revision.is_edited
        self.history.add(replace(revision, materials=materials) if keeps else Revision(materials))


def _sample(name: str) -> Materials:
    *paths, options = SAMPLES[name]
    words, features = (File(str(resource(path)), path) if path else None for path in paths)
    return Materials(words, features, options=options)
