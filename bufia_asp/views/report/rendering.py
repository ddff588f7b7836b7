"""The templates, which the report and the workbench share."""

from functools import cache
from typing import Any

import jinja2


def rendered(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(**values)


@cache
def _templates() -> jinja2.Environment:
    files = jinja2.PackageLoader(__package__)
    templates = jinja2.Environment(
        loader=files,
        extensions=["jinja2.ext.do"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals["verbatim"] = lambda name: files.get_source(templates, name)[0]
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    return templates
