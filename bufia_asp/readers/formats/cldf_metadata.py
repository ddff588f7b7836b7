"""CLDF's metadata, a JSON file that names the table of forms and says what its columns hold."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import is_copy
from bufia_asp.readers.formats import table
from bufia_asp.readers.formats.cldf import segmented
from bufia_asp.readers.sheets import header_key
from bufia_asp.readers.source import Entries, Format, Source


def recognises(source: Source) -> bool:
    is_json = bool(source.lines) and source.text.lstrip().startswith("{")
    return is_json and "cldf.clld.org" in source.text


def read(source: Source) -> Entries:
    import json

    try:
        tables = json.loads(source.text)["tables"]
        [forms] = [each for each in tables if _term(each, "dc:conformsTo") == "FormTable"]
        columns = forms.get("tableSchema", {}).get("columns", [])
        names = {_term(column, "propertyUrl"): header_key(column["name"]) for column in columns}
        path = Path(source.path).parent / forms["url"]
    except (ValueError, LookupError, TypeError, AttributeError):
        message = (
            "this names no FormTable, as CLDF's metadata would; give the table of forms itself"
        )
        raise BufiaError(message, source.name) from None
    if is_copy(source.path):
        raise BufiaError(f"this only names the table of forms; give {path.name}", source.name)
    named = replace(source, path=path, header=True)
    sheet = table.rows_of(named, named.sheet)
    segments, form = (sheet.find(names.get(term, term)) for term in ("segments", "form"))
    return replace(segmented(sheet, segments, form), source=named)


def _term(described: Any, key: str) -> str:
    """The end of a URL in CLDF's ontology."""
    return str(described.get(key, "")).rpartition("#")[2]


FORMAT = Format("a CLDF table", 5, recognises, read, headed=None)
