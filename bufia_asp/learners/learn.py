"""From a word list to a proved grammar."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from bufia_asp.base.solver import warm_up
from bufia_asp.base.text import FilePath
from bufia_asp.learners.learner import Job
from bufia_asp.learners.proved import proved
from bufia_asp.learners.request import Request, all_options, request_of
from bufia_asp.notation.document import Record
from bufia_asp.notation.tiers import Tier
from bufia_asp.readers.inputs import FeaturesLike, WordsLike, as_words, require_words
from bufia_asp.readers.labels import require_attested
from bufia_asp.readers.numbers import with_counts
from bufia_asp.readers.unknown import require_known
from bufia_asp.representations.corpora import read_corpus

if TYPE_CHECKING:
    from bufia_asp.factors.factor import Factor
    from bufia_asp.grammar.compiled import CompiledGrammar
    from bufia_asp.grammar.grammar import Grammar
    from bufia_asp.grammar.loading import TiersLike
    from bufia_asp.search.selection import Candidate


def learn(
    words: WordsLike,
    features: "FeaturesLike | None" = None,
    *,
    ipa: bool = False,
    auto: bool = False,
    k: int = 3,
    n: int = 3,
    # Tiers and word models
    tiers: "TiersLike | None" = None,
    discover_tiers: bool = False,
    model: FilePath = "successor",
    boundaries: bool = True,
    # Which factors
    d: int | None = None,
    m: int | None = None,
    ignore: int = 0,
    keep: Iterable[str] = (),
    drop: Iterable[str] = (),
    # The search
    select: 'Literal["new", "all", "disjoint"] | Callable[[Candidate], bool]' = "new",
    min_new: int = 1,
    layers: 'Literal["size", "width"] | Callable[[Factor], Any]' = "size",
    feature_order: Literal["extension", "table", "alphabetical"] = "extension",
    rank: Literal["search", "coverage", "expected"] | None = None,
    structural: Literal["first", "only"] | None = None,
    engine: Literal["index", "clingo"] = "index",
    # Learners
    learner: str = "bufia",
    brevity: float = 1.0,
    positive: bool = False,
    gain: int = 100,
    violable: bool = False,
    # The autosegmental model
    tones: int | None = None,
    moras: int | None = None,
    syllables: int | None = None,
    moraic_codas: bool = True,
    unmarked: str | None = None,
    # Transcription
    stress: bool = True,
    tone_marks: bool = True,
    breaks: bool = False,
) -> "Grammar":
    """Learn a grammar, and have clingo prove what it claims.

    `ipa` takes the features from the IPA, and `auto` writes a few laws, as a linguist would.
    Otherwise the grammar bans all that the words lack, in factors of up to `k` segments with up
    to `n` literals each. `bufia learn --help` describes each option, under the same name.
    """
    given = locals()
    options = {name: given[name] for name in all_options()}
    request = request_of(options, model, tiers=bool(tiers), features=features is not None)
    warm_up(2)
    job = replace(read_job(request, words, features, tiers), proving=True)
    # What a weighing learner will claim, and so what clingo must count, is not known yet.
    try:
        if request.learner.weighs:
            with _numpy_on_one_core():
                grammar = unproved(request, job)
        else:
            job.read_ahead(job.tiers, counting=False)
            grammar = unproved(request, job)
        if grammar.table is not job.corpus.table and grammar.training is not None:
            job = replace(job, corpus=grammar.training)
        grammar = proved(grammar, job, request.learner)
    finally:
        job.attestations.stop()
    # NumPy loads while clingo reads the words.
    from bufia_asp.grammar.grammar import Grammar

    return Grammar(grammar)


def _numpy_on_one_core() -> AbstractContextManager[object]:
    """Its threads wait busily for one another, which is very slow while clingo has a core."""
    import numpy  # noqa: F401 (only a library that is loaded can be limited)
    from threadpoolctl import threadpool_limits

    limited: AbstractContextManager[object] = threadpool_limits(1, user_api="blas")
    return limited


def read_job(
    request: Request, words: WordsLike, features: "FeaturesLike | None", tiers: "TiersLike | None"
) -> Job:
    """The words as structures over their table, and the tiers to learn on."""
    listed = require_attested(require_words(as_words(words, paired=request.model.paired)))
    if request.settings.ignore or request.learner.weighs or request.plan.discover_tiers:
        listed = with_counts(listed)

    model, transcription = request.model, request.transcription
    corpus = require_known(
        read_corpus(
            listed, features, model=model, transcription=transcription, settings=request.settings
        )
    )
    settings = request.settings_for(corpus.table)

    job = Job(corpus, settings, model.fitted(corpus))
    if tiers:
        from bufia_asp.grammar.loading import as_tiers

        return job.on(as_tiers(tiers, corpus.table))
    if request.plan.discover_tiers:
        from bufia_asp.tiers.discovery import discover_tiers, named_tiers

        discovered = discover_tiers(job.variation.evidence, settings, job.witnesses)
        found = named_tiers(corpus.table, discovered)
        word = Tier(note="" if found else "no tier was found")
        return job.on([word.noting(job.notes), *found])
    return job


def unproved(request: Request, job: Job) -> "CompiledGrammar":
    """The learner's grammar, with the claims that it makes."""
    from bufia_asp.grammar.compiled import CompiledGrammar
    from bufia_asp.learners.exceptions import with_exceptions

    learner = request.learner
    learned = learner.learn(job)
    corpus = replace(job.corpus, table=learned.table) if learned.table else job.corpus
    grammar = CompiledGrammar(
        corpus.table,
        tuple(learned.tiers),
        job.settings,
        job.model,
        request.transcription,
        limited=True,
        open=not job.corpus.table.segments,
        classes=dict(learned.classes),
        dimensions=dict(learned.dimensions),
        learner=Record(learner.name, learner.record()),
        score=tuple(learned.score),
        training=corpus,
    )
    if learned.tolerant:
        grammar = with_exceptions(grammar, corpus)
    return grammar.claiming(learned.claims)
