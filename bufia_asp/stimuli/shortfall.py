"""Telling the user why fewer words were found than were asked for."""

import os
from contextlib import suppress

from bufia_asp.base import clock
from bufia_asp.base.text import plural
from bufia_asp.stimuli.design import ILLICIT, LICIT, Kind
from bufia_asp.stimuli.stimuli import Stimuli, Tally
from bufia_asp.stimuli.unsatisfiable import Diagnosis

_EXPLAINED = 5


def shortfall(stimuli: Stimuli) -> str:
    """A line for each kind of word that ran out; or nothing."""
    request = stimuli.request
    tallied = zip(stimuli.kinds, stimuli.tallies, strict=True)
    short = [(kind, tally) for kind, tally in tallied if tally.found < request.count]
    if not short:
        return ""
    diagnosis = Diagnosis(stimuli.maker, _names(stimuli))
    if request.matched:
        heading = (
            f"found only {stimuli.tallies[0].found:,} of {plural(request.count, 'matched set')}"
        )
        for kind, tally in short:
            if tally.drawn == tally.real:
                return f"{heading}; of {_words(kind)}, {_cause(stimuli, diagnosis, kind, tally)}"
        return (
            f"{heading}: no more words were alike in neighbours and probability; "
            "allow other lengths, or lower --ngram"
        )
    lines = [
        f"found only {tally.found:,} of {request.count:,} {_words(kind)}: "
        + _cause(stimuli, diagnosis, kind, tally)
        for kind, tally in short[:_EXPLAINED]
    ]
    if len(short) > _EXPLAINED:
        lines.append(f"{len(short) - _EXPLAINED:,} more constraints fall short; --violate says why")
    return "\n".join(lines)


def _words(kind: Kind) -> str:
    if kind.condition in (LICIT, ILLICIT):
        return f"{kind.condition} words"
    return f"words that violate only {kind.condition}"


def _cause(stimuli: Stimuli, diagnosis: Diagnosis, kind: Kind, tally: Tally) -> str:
    is_late = clock.is_past(stimuli.maker.deadline)
    if is_late and not tally.exact:
        return "the time ran out; raise --seconds"
    if not tally.drawn:
        try:
            return _why_none(stimuli, diagnosis, kind)
        except TimeoutError:
            return "none turned up, and the cause was not found within the limits"
    shapes = "shapes" if stimuli.request.templates else "lengths"
    if tally.exact:
        causes = [f"there are no more of these {shapes}"]
    else:
        causes = ["no more turned up in a long random search"]
    if stimuli.templates != stimuli.asked:
        causes[0] += " without marginal segments"
    if tally.real:
        causes.append(f"{plural(tally.real, 'real word')} had to be left out")
    if stimuli.request.pairs and tally.drawn - tally.real > tally.found:
        causes.append(f"{tally.drawn - tally.real - tally.found:,} had no minimal pair")
    return "; ".join(causes)


def _why_none(stimuli: Stimuli, diagnosis: Diagnosis, kind: Kind) -> str:
    if diagnosis.exists(kind.demands, stimuli.asked):
        if stimuli.lexicon is None or diagnosis.exists(kind.demands, stimuli.templates):
            raise TimeoutError
        marginal = " ".join(stimuli.maker.table.spell(stimuli.lexicon.marginal))
        return f"each has a marginal segment ({marginal}); name it in a --template"
    culprits = diagnosis.in_the_way(kind.demands, stimuli.asked)
    cause = f"there is none of these {'shapes' if stimuli.request.templates else 'lengths'}"
    with suppress(TimeoutError):
        if length := diagnosis.other_length(kind.demands):
            cause += f" (--length {length} has one)"
    if not culprits:
        return f"{cause}, even with no other constraint in the way"
    return "\n  ".join([f"{cause}; in the way:", *culprits])


def _names(stimuli: Stimuli) -> list[str]:
    """A name for each side: its file, or else the option that gave it."""
    names = ["the acceptor"]
    request = stimuli.request
    for option, grammars in (("licit", request.licit_in), ("illicit", request.illicit_in)):
        for number, grammar in enumerate(grammars, 1):
            is_file = isinstance(grammar, str | os.PathLike)
            names.append(str(grammar) if is_file else f"grammar {number} of {option}_in")
    return names
