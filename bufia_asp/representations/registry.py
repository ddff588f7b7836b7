"""Choosing a word model."""

from collections.abc import Mapping
from typing import Any

from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.base.text import FilePath, name_of, read_text, suffix
from bufia_asp.representations.autosegmental import Autosegmental
from bufia_asp.representations.model import Model
from bufia_asp.representations.own import OwnModel
from bufia_asp.representations.rules import Rules
from bufia_asp.representations.strings import Precedence, Successor
from bufia_asp.representations.two_level import Pairs

MODELS: dict[str, type[Model]] = {
    model.name: model for model in (Successor, Precedence, Autosegmental, Pairs)
}


def as_model(model: FilePath, options: Mapping[str, Any]) -> Model:
    """A built-in model, with those of the options that are its own; or the rules in a file."""
    if model in MODELS:
        return MODELS[str(model)].pick(options)
    if suffix(model) != ".lp":
        raise BufiaError(f"no model '{model}'; {suggestion(str(model), [*MODELS, 'FILE.lp'])}")
    return model_of_rules(read_text(model), name_of(model))


def model_of_rules(text: str, source: str, first_line: int = 1) -> Model:
    return OwnModel(Rules(text, source, first_line))
