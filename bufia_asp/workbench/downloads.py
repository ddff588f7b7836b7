"""The report, live and as a file, and the other files that can be saved."""

from typing import Any

import pandas as pd

from bufia_asp.grammar.claims import read_training
from bufia_asp.views.frames import frame_text
from bufia_asp.views.report.page import contents, report
from bufia_asp.workbench.materials import command
from bufia_asp.workbench.replies import Reply, shown
from bufia_asp.workbench.revisions import Revision

_ENDINGS = {"csv": "csv", "latex": "tex"}


def live_report(revision: Revision) -> Reply:
    grammar, corpus = revision.grammar, None
    if revision.materials.words:
        corpus = read_training(grammar, revision.words)
        grammar = grammar.over(corpus.table)
    stem = revision.materials.stem
    arguments = [revision.grammar_file, *revision.words_arguments, "--title", stem]
    made_by = command("report", *arguments, "-o", f"{stem}.html")
    return shown("live_report.html", **contents(grammar, corpus), verdicts=None, command=made_by)


def report_file(revision: Revision) -> Reply:
    words, stem = revision.words if revision.materials.words else None, revision.materials.stem
    return Reply(file=(f"{stem}.html", report(revision.grammar, words, title=stem)))


def table_file(
    revision: Revision, name: str, columns: list[str], rows: list[list[Any]], format: str
) -> Reply:
    text = "".join(frame_text(pd.DataFrame(rows, columns=columns, dtype=object), format))
    return Reply(file=(f"{revision.materials.stem} {name}.{_ENDINGS[format]}", text))
