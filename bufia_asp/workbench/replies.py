"""What a job gives back to the page: some HTML, a file, or the grammar's next revision."""

from typing import Any, NamedTuple

import pandas as pd

from bufia_asp.base.errors import BufiaError
from bufia_asp.views.report.rendering import templates
from bufia_asp.workbench.revisions import Revision


class Reply(NamedTuple):
    html: str = ""
    file: tuple[str, str] | None = None
    """The name and the text of a download."""
    revision: Revision | None = None
    place: dict[str, Any] | None = None
    """Where an error is, for the page to mark."""


def shown(template: str, **values: Any) -> Reply:
    return Reply(templates(__package__).get_template(template).render(**values))


def refusal(error: BufiaError) -> Reply:
    place = {name: getattr(error, name) for name in ("source", "line", "column", "text")}
    return shown("error.html", error=error)._replace(place=place)


def table_of(frame: pd.DataFrame) -> dict[str, Any]:
    """The columns and the rows, for the macro that makes a table."""
    cells = frame.astype(object).where(frame.notna(), None)
    return {"columns": list(frame.columns), "rows": list(cells.itertuples(index=False, name=None))}
