"""The laws as they now stand, and what the changes to them have done."""

from dataclasses import replace
from typing import NamedTuple

from bufia_asp.base.errors import BufiaError
from bufia_asp.grammar.check import check
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.violations import all_violations
from bufia_asp.languages.compare import compare
from bufia_asp.languages.verify import verify
from bufia_asp.notation.editing import WrittenLine, all_on, laws_in, switched
from bufia_asp.notation.printing import constraint_text
from bufia_asp.wording.glosses import gloss
from bufia_asp.wording.syllable_glosses import syllable_lines
from bufia_asp.workbench.materials import arguments_for, command
from bufia_asp.workbench.replies import Reply, shown, table_of
from bufia_asp.workbench.revisions import Revision, parsed

_LISTED = 100
_WITNESSES = 3
_SECONDS = 10
"""For a comparison, which the proof may be waiting behind."""


class ListedLaw(NamedTuple):
    line: WrittenLine
    sentence: str
    number: int | None
    """Its place among the grammar's entries, if it is a constraint in force."""


def laws(revision: Revision, wanted: str) -> Reply:
    """The first of those whose text or tier has what is `wanted`."""
    grammar = revision.grammar
    lines = laws_in(revision.text)
    numbers = _numbers(grammar, [line for line in lines if line.on])
    found = [line for line in lines if _unspaced(wanted) in _unspaced(line.text + line.tier)]
    found = sorted(found, key=lambda line: not line.is_constraint)[:_LISTED]
    sentences = _sentences(revision.text, lines, found)
    listed = [ListedLaw(line, sentences.get(line, ""), numbers.get(line)) for line in found]
    return shown(
        "laws.html",
        revision=revision,
        listed=listed,
        lines=lines,
        breaking=_words_breaking(revision, {law.number for law in listed}),
        unnamed=lambda constraint: constraint_text(constraint._replace(name="")),
    )


def switch(revision: Revision, number: int, text: str, on: bool) -> Reply:
    if (number, text) not in ((line.number, line.text) for line in laws_in(revision.text)):
        raise BufiaError("the text has changed since this list was made; try again")
    return with_text(revision, switched(revision.text, number, on))


def with_text(revision: Revision, text: str) -> Reply:
    return Reply(revision=replace(revision, text=text))


def changed_words(revision: Revision) -> Reply:
    """The words of the list that the edits have taken to the other side."""
    before, after = (
        # The verdicts come sooner without the scores.
        check(replace(grammar, score=()), revision.words).drop(columns="score")
        for grammar in (_original(revision), revision.grammar)
    )
    # What a word that is now accepted used to violate is the more telling.
    violated = after.pop("violated").where(~after["accepted"], before["violated"])
    frame = after.drop(columns="syllables", errors="ignore").assign(violated=violated)
    frame = frame[after["accepted"] != before["accepted"]]
    return shown(
        "changes.html",
        **table_of(frame),
        accepted=int(frame["accepted"].sum()),
        commands=[
            command("check", file, *revision.words_arguments)
            for file in (revision.original_file, revision.grammar_file)
        ],
    )


def comparison(revision: Revision) -> Reply:
    compared = compare(revision.grammar, _original(revision), most=_WITNESSES, seconds=_SECONDS)
    options = arguments_for({"most": _WITNESSES, "seconds": _SECONDS})
    made_by = command("compare", revision.grammar_file, revision.original_file, *options)
    return shown("comparison.html", compared=compared, command=made_by)


def proof(revision: Revision) -> Reply:
    verdicts = verify(revision.grammar, revision.words)
    arguments = revision.grammar_file, *revision.words_arguments
    return shown("verdicts.html", verdicts=verdicts, command=command("verify", *arguments))


def _numbers(grammar: CompiledGrammar, lines: list[WrittenLine]) -> dict[WrittenLine, int]:
    entries = (n for n, (_, constraint) in enumerate(grammar.entries) if not constraint.margin)
    return dict(zip((line for line in lines if line.is_constraint), entries, strict=True))


def _sentences(
    text: str, lines: list[WrittenLine], wanted: list[WrittenLine]
) -> dict[WrittenLine, str]:
    """Those of the laws that are off too, unless the text has moved on without them."""
    try:
        grammar = parsed(all_on(text))
    except BufiaError:
        grammar, lines = parsed(text), [line for line in lines if line.on]
    numbers = _numbers(grammar, lines)
    templates = {_unspaced(each.text): each.gloss for each in syllable_lines(grammar)}
    return {
        line: gloss(grammar, *grammar.entries[numbers[line]])
        if line in numbers
        else templates.get(_unspaced(line.text), "")
        for line in wanted
    }


def _original(revision: Revision) -> CompiledGrammar:
    return parsed(revision.original or "")


def _words_breaking(revision: Revision, numbers: set[int | None]) -> list[int]:
    """For each of these entries, how many lines of the list violate it."""
    if not revision.materials.words:
        return []
    corpus = revision.corpus
    grammar = revision.grammar.over(corpus.table)
    bans = [
        ban
        for number, (tier, constraint) in enumerate(grammar.entries)
        if number in numbers
        for ban in grammar.bans_for(tier, [constraint], number)
    ]
    return list(map(len, all_violations(corpus, bans).violators(len(grammar.entries))))


def _unspaced(text: str) -> str:
    return "".join(text.split())
