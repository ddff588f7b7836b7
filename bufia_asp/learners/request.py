"""The options of `learn`, each handed to the part that it belongs to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from bufia_asp.base.declarations import Option, Options, flag_of, option
from bufia_asp.base.errors import BufiaError, suggestion
from bufia_asp.factors.features import WB, FeatureTable
from bufia_asp.factors.names import feature_called
from bufia_asp.learners.learner import Learner, learners
from bufia_asp.readers.transcription import Transcription
from bufia_asp.representations.model import Model
from bufia_asp.representations.registry import MODELS, as_model
from bufia_asp.settings import Settings

_SHORTHANDS = ("auto", "positive")


@dataclass(frozen=True)
class Plan(Options):
    """The options that say what is to be done, and by whom."""

    auto: bool = option(False, "Write laws, tendencies and a score, as a linguist would.")
    discover_tiers: bool = option(False, "Find the tiers in the words.")
    positive: bool = option(False, "Learn what is allowed.")
    learner: str = option("bufia", "BUFIA, or a baseline.", choices=tuple(learners()))
    keep: tuple[str, ...] = option(
        (), "Use only these features, as a,b,c, and wb.", metavar="FEATURES"
    )


class Request(NamedTuple):
    plan: Plan
    settings: Settings
    transcription: Transcription
    model: Model
    learner: Learner

    def settings_for(self, table: FeatureTable) -> Settings:
        """The settings, with `drop` naming each feature of the table that is not to be used."""
        keep, drop = _features(self.plan.keep, table), _features(self.settings.drop, table)
        if keep and drop:
            raise BufiaError("give the features to keep or those to drop, not both")
        if keep:
            drop = set(table.features) - keep - {WB}
        return replace(self.settings, drop=tuple(name for name in table.features if name in drop))


def all_options() -> dict[str, Option]:
    """Every option of `learn` but its tiers, its table and its model."""
    found: dict[str, Option] = {}
    parts: list[type[Options]] = [Settings, Plan, Transcription, learners()["bufia"]]
    for part in [*parts, *learners().values(), *MODELS.values()]:
        for name, described in part.options().items():
            if described.help:
                found.setdefault(name, described)
    return found


def request_of(options: Mapping[str, Any], model: Any, **given: bool) -> Request:
    """`given` says, by name, whether there are tiers and whether there is a table."""
    asked = _asked(options)
    plan = Plan.pick(asked)
    chosen = {plan.learner} - {"bufia"} | {name for name in _SHORTHANDS if name in asked}
    if len(chosen) > 1:
        raise BufiaError(f"{' and '.join(sorted(chosen))} are two learners; choose one")
    learner = learners()[chosen.pop() if chosen else "bufia"].pick(asked)
    word_model = as_model(model, asked)
    settings = word_model.suited(Settings.pick(asked))
    transcription = word_model.reading(Transcription.pick(asked))
    request = Request(plan, settings, transcription, word_model, learner)

    refusals = _refusals(request, given)
    for name, value in (asked | {name: True for name in given if given[name]}).items():
        if name in refusals:
            typed = {"features": "a feature table", "tiers": "--tier"}.get(name)
            typed = typed or flag_of(name, value)
            raise BufiaError(f"{typed} cannot be used here: {refusals[name]}; leave it out")
    if learner.needs not in (None, word_model.name, "strings" if word_model.strings else None):
        raise BufiaError(f"--model cannot be used here: {learner.name} learns on {learner.needs}")
    if plan.discover_tiers:
        return request._replace(learner=learner.for_discovered_tiers())
    return request


def _asked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that ask for something other than the default."""
    known = all_options()
    asked = {}
    for name, value in options.items():
        if known[name].kind is tuple:
            value = (value,) if isinstance(value, str) else tuple(value)
        if value is not None and value != known[name].default:
            asked[name] = value
    return asked


def _refusals(request: Request, given: Mapping[str, bool]) -> dict[str, str]:
    """The options that have no meaning in this request, each with the reason."""
    refusals: dict[str, str] = {}
    for kind, plugins in (("--learner", learners()), ("--model", MODELS)):
        for plugin_name, plugin in plugins.items():
            for name in plugin.options():
                refusals.setdefault(name, f"it belongs to {kind} {plugin_name}")
    for part in request:
        for name in part.options():
            refusals.pop(name, None)
    if given["tiers"]:
        refusals["discover_tiers"] = "the tiers are given"
    if not request.transcription.ipa:
        refusals["breaks"] = "it belongs to --ipa, without which every symbol is kept"
    return {**refusals, **request.learner.refuses, **request.model.refuses}


def _features(given: tuple[str, ...], table: FeatureTable) -> set[str]:
    names = set()
    for text in given:
        # A comma may be part of a feature's own name.
        for name in [text] if text in table.features else map(str.strip, str(text).split(",")):
            feature = feature_called(name, table.features)
            if feature is None:
                raise BufiaError(f"no feature '{name}'; {suggestion(name, table.features)}")
            names.add(feature)
    return names
