"""From the user's files to a first grammar: how the words are read, and learning or opening it."""

from contextlib import suppress

from bufia_asp.base.errors import BufiaError
from bufia_asp.base.text import name_of, read_text
from bufia_asp.factors.words import Corpus
from bufia_asp.grammar.check import other_columns
from bufia_asp.grammar.claims import read_training
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import load
from bufia_asp.learners.learn import learn, read_job
from bufia_asp.learners.request import request_of
from bufia_asp.notation.tiers import Tier
from bufia_asp.questions.stated import grammar_of
from bufia_asp.readers.description import describe
from bufia_asp.readers.transcription import Transcription
from bufia_asp.workbench.materials import LEARNING, arguments_for, command
from bufia_asp.workbench.replies import Reply, shown
from bufia_asp.workbench.revisions import Revision, parsed

_PREVIEWED = 1000


def preview(revision: Revision) -> Reply:
    """The words as they are read: by the grammar, or else as the learner will read them."""
    materials, corpus = revision.materials, None
    if materials.words and revision.original is not None:
        corpus = read_training(parsed(revision.original), revision.words)
    elif materials.words and not materials.grammar:
        corpus = _as_for_learning(revision)
    if corpus is None:
        return shown("preview.html", revision=revision, lines=[])
    words, others = corpus.words, other_columns(corpus, ("line", "word", "segments"))
    rows = [
        [words.line(word), words.typed[word], corpus.spell(word)]
        + [cells[word] for cells in others.values()]
        for word in range(min(len(corpus), _PREVIEWED))
    ]
    lines = [line.strip() for line in describe(corpus).split("\n")]
    values = {"lines": lines, "words": words, "others": others, "rows": rows}
    return shown("preview.html", revision=revision, **values)


def learned(revision: Revision, method: str = "auto", k: str = "2", n: str = "2") -> Reply:
    """`method` is `auto` for the laws, `gaps` for all that the words lack, or `none`."""
    materials = revision.materials._replace(grammar=None)
    limits = {"k": int(k), "n": int(n)} if method == "gaps" else {"k": 1, "m": 0}
    asked = {"auto": True} if method == "auto" else limits
    options = materials.keywords(LEARNING) | asked
    text = str(learn(revision.words, materials.path_of("features"), **options))
    arguments = [*revision.words_arguments, *materials.arguments(LEARNING)]
    if materials.features:
        arguments.insert(1, materials.features.name)
    file = f"{materials.stem}.grammar"
    by = command("learn", *arguments, *arguments_for(asked), "-o", file)
    return Reply(revision=Revision(materials, text, text, file, by))


def opened(revision: Revision) -> Reply:
    """The user's grammar, as a text that needs no other file. Its comments stay if they can."""
    materials = revision.materials
    path, features = materials.path_of("grammar"), materials.path_of("features")
    if path is None:
        raise BufiaError("give a grammar's file first")
    options = materials.keywords(LEARNING)
    model = options.get("model")
    if materials.words:
        transcription = Transcription.pick(options)
        grammar = grammar_of(path, [revision.words], features, None, transcription, model)
    else:
        grammar = load(path, features, model=model).compiled
    own, text = read_text(path), str(grammar)
    for candidate in (_header_of(grammar) + own, own):
        with suppress(BufiaError):
            if str(parsed(candidate)) == str(grammar):
                text = candidate
    file = name_of(path) if text == own else f"{materials.stem}-opened.grammar"
    return Reply(revision=Revision(materials, text, text, file))


def _header_of(grammar: CompiledGrammar) -> str:
    """The lines that stand for its table, its model and its transcription."""
    bare = CompiledGrammar(
        grammar.table, (Tier(),), model=grammar.model, transcription=grammar.transcription
    )
    return str(bare).replace("\nclaims\n", "\n", 1)


def _as_for_learning(revision: Revision) -> Corpus:
    options = revision.materials.keywords(LEARNING)
    features = revision.materials.path_of("features")
    model = options.pop("model", "successor")
    request = request_of(options, model, tiers=False, features=features is not None)
    return read_job(request, revision.counted_words, features, None).corpus
