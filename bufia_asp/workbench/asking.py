"""A typed constraint, held against the words."""

from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.languages.conditions import unnumbered
from bufia_asp.notation.editing import with_law
from bufia_asp.notation.printing import bundle_text, quote
from bufia_asp.questions.hypotheses import test
from bufia_asp.questions.stated import in_terms_of
from bufia_asp.statistics.null_model import NullModel
from bufia_asp.statistics.significance import SMALLEST_P
from bufia_asp.views.report.machines import PageClasses, machines
from bufia_asp.wording.glosses import gloss
from bufia_asp.workbench.materials import command
from bufia_asp.workbench.replies import Reply, shown, table_of
from bufia_asp.workbench.revising import with_text
from bufia_asp.workbench.revisions import Revision


def matches(revision: Revision, constraint: str, tier: str) -> Reply:
    """Its sentence, its classes and the words that violate it."""
    corpus = revision.corpus if revision.materials.words else None
    if not constraint.strip():
        return shown("matches.html", stated=None, corpus=corpus)
    stated = _stated(revision, constraint, tier)
    [(own_tier, own)] = stated.entries
    values = {
        "stated": stated,
        "corpus": corpus,
        "asked": {"constraint": constraint, "tier": tier},
        "is_new": not _is_in(revision.grammar, stated),
        "sentence": gloss(stated, own_tier, own),
        "classes": stated.spell(own_tier, own.factor),
    }
    if corpus is None:
        return shown("matches.html", **values)
    frame = test(stated, revision.counted_words, exceptions=True).drop(columns="constraint")
    if frame["word"].equals(frame["segments"]):
        frame = frame.drop(columns="word")
    frame["line"] = frame.pop("line")
    arguments = _arguments(revision, constraint, tier)
    return shown(
        "matches.html",
        **values,
        **table_of(frame),
        machines=_for_marking(stated, corpus),
        command=command(*arguments, "--exceptions"),
    )


def statistics(revision: Revision, constraint: str = "", tier: str = "") -> Reply:
    if not constraint:  # The families of words are found while the user is yet to type.
        NullModel.of(revision.corpus, revision.grammar.model, revision.grammar.settings)
        return Reply()
    frame = test(_stated(revision, constraint, tier), revision.counted_words)
    return shown(
        "statistics.html",
        row=frame.iloc[0],
        counted=bool(revision.counted_words.counts),
        method=frame.attrs["witnesses"],
        smallest_p=SMALLEST_P,
        command=command(*_arguments(revision, constraint, tier)),
    )


def added(revision: Revision, constraint: str, tier: str) -> Reply:
    """The grammar with one more law, which records its exceptions if it has any."""
    stated = _stated(revision, constraint, tier)
    [(own_tier, own)] = stated.entries
    if _is_in(revision.grammar, stated):
        raise BufiaError("the grammar has this law already")
    lines = [constraint.strip()]
    if revision.materials.words and not own.margin:
        row = test(stated, revision.counted_words).iloc[0]
        if row["observed"]:
            counts = f"observed={row['observed']} expected={row['expected']}"
            lines.append(f"  with {counts} minimal=false")
    definition = f"tier {quote(own_tier.name)} = {bundle_text(own_tier.bundle)}"
    return with_text(revision, with_law(revision.text, lines, own_tier.name, definition))


def _stated(revision: Revision, constraint: str, tier: str) -> CompiledGrammar:
    stated = in_terms_of(revision.grammar, [constraint], tier.strip())
    if len(stated.entries) != 1:
        raise BufiaError("type one constraint, such as *[+voice]#; other lines go in the text")
    return stated


def _is_in(grammar: CompiledGrammar, stated: CompiledGrammar) -> bool:
    """Whether the grammar's laws on that tier ban just this too, however they are written."""
    own = (tier for tier in grammar.tiers if tier.name == stated.entries[0][0].name)
    bans = {unnumbered(ban) for tier in own for ban in grammar.hard_bans_of(tier)}
    return bans.issuperset(map(unnumbered, stated.bans))


def _arguments(revision: Revision, constraint: str, tier: str) -> list[str]:
    arguments = ["test", constraint, *revision.words_arguments, "--grammar", revision.grammar_file]
    return [*arguments, "--tier", tier] if tier.strip() else arguments


def _for_marking(stated: CompiledGrammar, corpus: Corpus) -> dict[str, object] | None:
    """The tables by which the page marks the matches, in just the rows that it shows."""
    if not stated.model.strings:
        return None
    classes = PageClasses(corpus.table)
    word = machines(stated.over(corpus.table), classes)
    return {"symbols": corpus.table.symbols, "word": word, "classes": classes.written()}
