"""Words: typed ones judged, likely typos, and nonce words."""

import shlex
from typing import Any, NamedTuple

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.memory import remembered
from bufia_asp.explanation.explain import explain_word
from bufia_asp.factors.features import WB
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.check import check
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.violations import all_violations, locate
from bufia_asp.ipa.marks import variants_of
from bufia_asp.notation.printing import feature_text, quote
from bufia_asp.questions.audit import audit
from bufia_asp.questions.charts import phonetic_order
from bufia_asp.readers.inputs import as_words
from bufia_asp.readers.written_forms import bare
from bufia_asp.stimuli.generate import generate
from bufia_asp.wording.glosses import gloss
from bufia_asp.workbench.materials import arguments_for, command
from bufia_asp.workbench.replies import Reply, shown, table_of
from bufia_asp.workbench.revisions import Revision

_EXPLAINED = 20


class Reason(NamedTuple):
    label: str
    sentence: str
    soft: bool
    places: set[int]
    """Where the word violates it. The first segment is 1."""


class Reading(NamedTuple):
    """One word of a typed line."""

    symbols: list[str]
    """With the boundaries, if it is a string that could be read."""
    reasons: list[Reason]
    in_the_list: list[str]
    """Each line that has it, with its other cells."""
    run_together: list[tuple[str, str]]
    """Letters that were read apart, each with the one segment that they may stand for."""


def keys(revision: Revision, field: str) -> Reply:
    """What is hard to type: segments and, for a constraint, its signs, classes and features."""
    grammar = revision.grammar
    segments = phonetic_order(grammar.table)
    if field == "typed" and revision.materials.words:
        _lines_by_word(revision.corpus)  # While the user is yet to type.
    return shown(
        "keys.html",
        field=field,
        segments=segments,
        written={s: quote(s) for s in segments} if field == "constraint" else None,
        signs=[*"*#[]{}+-α,", "...", *grammar.classes],
        features=[feature_text(name) for name in grammar.table.features if name != WB],
    )


def judged(revision: Revision, typed: str) -> Reply:
    lines = [line for line in typed.split("\n") if line.strip()]
    if not lines:
        return Reply()
    words = bare(as_words(lines))
    frame = check(revision.grammar, words)
    corpus = revision.grammar.read(words)
    grammar = revision.grammar.over(corpus.table).negative
    entries = corpus.words.entries or range(len(corpus))
    readings: dict[int, list[Reading]] = {}
    for word, entry in enumerate(entries):
        if entry in readings or len(readings) < _EXPLAINED:
            readings.setdefault(entry, []).append(_reading(revision, grammar, corpus, word))
    printing = shlex.join(["printf", r"%s\n", *lines])
    return shown(
        "judged.html",
        **table_of(frame),
        explained=list(zip(frame.to_dict("records"), readings.values(), strict=False)),
        command=f"{printing} | {command('check', revision.grammar_file, '-')}",
    )


def explained(revision: Revision, word: str) -> Reply:
    [spelling] = bare(as_words([word])).spellings
    explanation = explain_word(revision.grammar, spelling)
    arguments = "explain", revision.grammar_file, spelling
    return shown("explained.html", explanation=explanation, command=command(*arguments))


def typos(revision: Revision) -> Reply:
    frame = audit(revision.grammar, revision.words)
    arguments = "audit", revision.grammar_file, *revision.words_arguments
    return shown("results.html", name="typos", frame=table_of(frame), command=command(*arguments))


def nonce(revision: Revision, kind: str, violate: str, likely: bool, **numbers: str) -> Reply:
    """`numbers` are the count, the shortest and the longest length, and the seed."""
    if not all(map(str.isdecimal, numbers.values())):
        raise BufiaError("the count, the lengths and the seed are whole numbers")
    if kind == "violate" and not violate.strip():
        raise BufiaError("say which law they are to break: its number, its name or its text")
    shortest, longest = sorted([int(numbers["shortest"]), int(numbers["longest"])])
    options: dict[str, Any] = {"count": int(numbers["count"]), "seed": int(numbers["seed"])}
    options |= {"illicit": True} if kind == "illicit" else {}
    options |= {"violate": violate} if kind == "violate" else {}
    arguments = [*arguments_for(options), "--length", f"{shortest}-{longest}"]
    if revision.materials.words:
        role = "lexicon" if likely and revision.grammar.model.strings else "avoid"
        options[role] = revision.words
        arguments += [f"--{role}", *revision.words_arguments]
    frame = generate(revision.grammar, length=range(shortest, longest + 1), **options)
    return shown(
        "results.html",
        name="nonce words",
        frame=table_of(frame),
        notes=frame.attrs.values(),
        command=command("generate", revision.grammar_file, *arguments),
    )


def _reading(revision: Revision, grammar: CompiledGrammar, corpus: Corpus, word: int) -> Reading:
    if word in corpus.unknown:
        return Reading([], [], [], [])
    one, reasons = corpus.subset([word]), []
    for number in all_violations(one, grammar.bans).constraints.tolist():
        tier, constraint = grammar.entries[number]
        bans = [] if corpus.skeletons else grammar.bans_for(tier, [constraint])
        places = {place for ban in bans for match in locate(one, 0, ban) for place in match}
        sentence = gloss(grammar, tier, constraint)
        reasons.append(Reason(grammar.labels[number], sentence, constraint.soft, places))
    symbols = [] if corpus.skeletons else [grammar.table.symbols[ord(s)] for s in one.codes[0]]
    listed = _lines_by_word(revision.corpus) if revision.materials.words else {}
    run_together = [
        (letters, segment)
        for segment in grammar.table.segments
        for letters in variants_of(segment)
        if letters[1:] and letters in one.words.typed[0] and " ".join(letters) in one.spell(0)
    ]
    return Reading(symbols, reasons, listed.get(one.spell(0), []), run_together)


def _lines_by_word(corpus: Corpus) -> dict[str, list[str]]:
    def gathered() -> dict[str, list[str]]:
        lines: dict[str, list[str]] = {}
        for word in range(len(corpus)):
            cells = filter(None, (column[word] for column in corpus.words.columns.values()))
            cited = ", ".join([f"line {corpus.words.line(word)}", *cells])
            lines.setdefault(corpus.spell(word), []).append(cited)
        return lines

    return remembered(corpus, "lines_by_word", None, gathered)
