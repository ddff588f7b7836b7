"""What the class of an informant's language tells `identify` to look for."""

from dataclasses import replace
from typing import NamedTuple

from bufia_asp.base import clock
from bufia_asp.grammar.language import Language
from bufia_asp.identification.separability import InseparableError
from bufia_asp.index.subsets import TooLarge
from bufia_asp.proof.verdicts import Verdict, Verdicts
from bufia_asp.subregular.local import strictly_local
from bufia_asp.subregular.piecewise import strictly_piecewise
from bufia_asp.subregular.regular import RegularLanguage
from bufia_asp.subregular.star_free import counting
from bufia_asp.subregular.tier_based import tier_based

_SHARE_OF_THE_TIME = 1 / 20
"""The search can do without advice, so a large automaton is not waited for."""


class Advice(NamedTuple):
    tiers: list[int]
    words: list[str]
    """The codes of words that show how wide the constraints must be."""
    needs_more: bool
    """Whether one relation on one tier is known not to be enough."""


def advice_on(language: Language, deadline: float) -> Advice:
    """If no grammar can have the language, `InseparableError` has the proof."""
    if not language.model.strings:
        return Advice([], [], needs_more=False)
    try:
        # Only the segments of the table matter here, even if the grammar would accept others.
        closed = replace(language, open=False)
        regular = RegularLanguage(closed, clock.share(deadline, _SHARE_OF_THE_TIME))
        on_a_tier = tier_based(regular.automaton, strictly_local(regular.automaton))
        members = [each for each in (on_a_tier, strictly_piecewise(regular.automaton)) if each.k]
        if not members and language.automaton is not None:
            _require_star_free(regular, deadline)
    except TooLarge:
        return Advice([], [], needs_more=False)
    tiers = [regular.mask(each.tier) for each in members if each.tier]
    words = [regular.code(example.word) for each in members for example in each.examples]
    return Advice(tiers, words, needs_more=not members)


def _require_star_free(regular: RegularLanguage, deadline: float) -> None:
    examples = counting(regular.automaton)
    if examples and regular.confirms(examples, deadline):
        detail = "the language counts repeats, so it is not star-free"
        scope = "bans and requirements of any width, on any tiers"
        witnesses = tuple(map(regular.witness, examples))
        prover = "automata, confirmed by clingo"
        verdict = Verdict("separable", "refuted", detail, witnesses, prover, scope)
        raise InseparableError(Verdicts((verdict,)))
