"""Nonce words: licit, illicit, or breaking just one constraint."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import plural
from bufia_asp.grammar.language import Language
from bufia_asp.grammar.loading import LanguageLike, as_language
from bufia_asp.readers.inputs import WordsLike, as_words, one_word
from bufia_asp.stimuli.design import Design
from bufia_asp.stimuli.shortfall import shortfall
from bufia_asp.stimuli.stimuli import Nonce, Stimuli
from bufia_asp.stimuli.surface_forms import Realisation, surface_forms

if TYPE_CHECKING:
    import pandas as pd


def generate(
    grammar: LanguageLike,
    count: int = 10,
    *,
    length: Sequence[int] | int = (4, 5, 6),
    template: Sequence[str] | str = (),
    illicit: bool = False,
    violate: Sequence[str | int] | str | int | None = None,
    balanced: bool = False,
    pairs: bool = False,
    avoid: "WordsLike | None" = None,
    seed: int = 0,
    lexicon: "WordsLike | None" = None,
    matched: bool = False,
    ngram: int = 2,
    licit_in: Sequence[LanguageLike] | LanguageLike = (),
    illicit_in: Sequence[LanguageLike] | LanguageLike = (),
    underlying: str | None = None,
    underlying_list: "WordsLike | None" = None,
    seconds: float = 60,
) -> "pd.DataFrame":
    """Distinct nonce words, spread evenly over the lengths or templates.

    `violate` names the one constraint to break; `balanced` gives `count` words for each in turn.
    With a `lexicon`, words are drawn by their probability and measured, and can be `matched`.
    If there are too few, `attrs["shortfall"]` says what stood in the way.

    Given one `underlying` form or a list of them, a grammar of pairs gives their surface forms.
    """
    import pandas as pd

    request = Design(
        count=count,
        lengths=_listed(length),
        templates=_listed(template),
        illicit=illicit,
        violate=() if violate is None else _listed(violate),
        balanced=balanced,
        pairs=pairs,
        avoid=avoid,
        seed=seed,
        lexicon=lexicon,
        matched=matched,
        ngram=ngram,
        licit_in=_listed(licit_in),
        illicit_in=_listed(illicit_in),
        seconds=seconds,
    )
    if underlying is not None or underlying_list is not None:
        if any((template, illicit, violate, balanced, pairs, matched, licit_in, illicit_in)):
            raise BufiaError("an underlying form has one surface form; leave out the other options")
        return _surface_frame(as_language(grammar), underlying, underlying_list)
    stimuli = Stimuli(as_language(grammar), request)
    frame = pd.DataFrame(stimuli.words, columns=list(Nonce._fields))[request.columns]
    frame.attrs = {"shortfall": shortfall(stimuli), "note": ""}
    if stimuli.lexicon is not None and stimuli.templates != stimuli.asked:
        marginal = stimuli.maker.table.spell(stimuli.lexicon.marginal & stimuli.maker.letters)
        frame.attrs["note"] = f"left out as marginal: {' '.join(marginal)}"
    return frame


def _surface_frame(
    grammar: Language, underlying: str | None, underlying_list: "WordsLike | None"
) -> "pd.DataFrame":
    import pandas as pd

    if underlying is not None and underlying_list is not None:
        raise BufiaError("give one underlying form or a list of them, not both")
    if underlying_list is None:
        words = one_word(underlying or "")
    else:
        words = as_words(underlying_list, every_row=True, paired=True)
    found = surface_forms(grammar, words)
    if underlying is not None and not found[0].surface and found[0].note:
        raise BufiaError(found[0].note, "the underlying form")
    frame = pd.DataFrame(found, columns=list(Realisation._fields))
    noted = int((frame["note"] != "").sum())
    summary = f"{noted:,} of {plural(len(frame), 'form')} have a note" if noted else ""
    frame.attrs = {"shortfall": "", "note": found[0].note if len(found) == 1 else summary}
    return frame if noted else frame.drop(columns="note")


def nonce_words(grammar: LanguageLike, request: Design) -> list[Nonce]:
    return Stimuli(as_language(grammar), request).words


def _listed(given: object) -> list[Any]:
    """One thing may be given in place of several."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [given]
