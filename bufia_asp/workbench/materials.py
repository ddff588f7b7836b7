"""The files that the user has given, and what they have said about reading them."""

import shlex
from collections.abc import Mapping
from inspect import signature
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from bufia_asp.base.declarations import flag_of
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import InputFile, name_of
from bufia_asp.readers.entries import read_words
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.registry import MODELS

Value = str | int | bool

READING = tuple(signature(read_words).parameters)[1:]
LEARNING = (*Transcription.options(), "model", "unmarked")
_REPEATED = ("where", "merge", "encoding")
_JOINED = {"strip": "", "as_segments": "", "skip_with": " "}


class File(NamedTuple):
    path: str
    original_name: str | None = None
    """If it is a copy, as an upload is."""

    @property
    def name(self) -> str:
        return self.original_name or self.path


class Materials(NamedTuple):
    words: File | None = None
    features: File | None = None
    grammar: File | None = None
    model: File | None = None
    options: tuple[tuple[str, Value], ...] = ()
    """In the order in which they were chosen."""
    modified: tuple[int, ...] = ()
    """When each file was saved, so that one which is mended elsewhere is read again."""

    @property
    def files(self) -> dict[str, File]:
        return {kind: file for kind in KINDS if (file := getattr(self, kind))}

    @property
    def stem(self) -> str:
        """What to call the files that are made from these."""
        file = self.grammar or self.words
        return PurePath(file.name).stem if file else "my"

    def as_on_disk(self) -> "Materials":
        paths = (Path(file.path) for file in self.files.values())
        return self._replace(modified=tuple(p.stat().st_mtime_ns for p in paths if p.exists()))

    def choosing(self, option: str, value: Value) -> "Materials":
        if option not in (*READING, *LEARNING, "table_sheet"):
            raise BufiaError(f"there is no option {flag_of(option)}")
        if option == "model" and value not in MODELS:
            raise BufiaError(f"choose a model from {', '.join(MODELS)}, or give its file above")
        if option == "skip_rare" and not str(value).isdecimal():
            raise BufiaError("--skip-rare takes a number of words")
        value = int(value) if option == "skip_rare" else value
        is_added = option in (*_REPEATED, *_JOINED)
        others = (o for o in self.options if o != (option, value) and (is_added or o[0] != option))
        return self._replace(options=(*others, (option, value)))

    def keywords(self, names: tuple[str, ...]) -> dict[str, Any]:
        """Those of the options that have these names, as the functions take them."""
        chosen: dict[str, list[Any]] = {}
        for option, value in self.options:
            chosen.setdefault(option, []).append(value)
        keywords: dict[str, Any] = {option: values[-1] for option, values in chosen.items()}
        keywords |= {o: chosen[o] for o in ("where", "merge") if o in chosen}
        keywords |= {o: between.join(chosen[o]) for o, between in _JOINED.items() if o in chosen}
        keywords["encoding"] = self._encodings.get("")
        if self.model:
            keywords["model"] = self.path_of("model")
        # As for `describe`, words that come with nothing else are in the IPA.
        keywords.setdefault("ipa", list(self.files) == ["words"] and "model" not in keywords)
        return {name: keywords[name] for name in names if keywords.get(name) is not None}

    def path_of(self, kind: str) -> InputFile | None:
        if not (file := self.files.get(kind)):
            return None
        path = InputFile(file.path)
        path.original_name, path.encoding = file.original_name, self._encodings.get(file.name)
        path.table_sheet = next((str(v) for o, v in self.options if o == "table_sheet"), None)
        return path

    def arguments(self, names: tuple[str, ...]) -> list[str]:
        """The same options, as they are typed in a command."""
        keywords = self.keywords(names)
        if "encoding" in names:
            keywords["encoding"] = [value for option, value in self.options if option == "encoding"]
            keywords |= self.keywords(("table_sheet",))
        if keywords.get("ipa") is False:
            del keywords["ipa"]
        return arguments_for(keywords)

    @property
    def _encodings(self) -> dict[str, str]:
        """By the file's name, which may be left out for the words."""
        parts = (str(v).rpartition("=") for option, v in self.options if option == "encoding")
        return {file: encoding for file, _, encoding in parts}


KINDS = Materials._fields[:4]


def arguments_for(keywords: Mapping[str, Any]) -> list[str]:
    arguments = []
    for name, given in keywords.items():
        for value in given if isinstance(given, list) else [given]:
            arguments.append(flag_of(name, value))
            if not isinstance(value, bool):
                arguments.append(name_of(value) if isinstance(value, str) else str(value))
    return arguments


def command(*arguments: str) -> str:
    return shlex.join(["bufia", *arguments])
