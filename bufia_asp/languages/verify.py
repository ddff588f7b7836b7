"""The three guarantees of Chandlee, Eyraud, Heinz, Jardine & Rawski (2019), for any grammar."""

from bufia_asp.base import clock
from bufia_asp.base.solver import WORKERS, warm_up
from bufia_asp.base.text import FilePath
from bufia_asp.grammar.claims import checker_of, read_training
from bufia_asp.grammar.loading import GrammarLike, as_grammar
from bufia_asp.proof.emit import emit
from bufia_asp.proof.verdicts import Verdicts
from bufia_asp.readers.inputs import WordsLike


def verify(
    grammar: GrammarLike,
    words: WordsLike,
    *,
    k: int | None = None,
    n: int | None = None,
    d: int | None = None,
    seconds: float = 60,
    emit_asp: FilePath | None = None,
) -> Verdicts:
    """Whether what the grammar claims is true of these words.

    Its consistency, or else its counts, are checked whether it claims them or not.
    With `k`, `n` or `d`, also whether it is complete within those limits.
    For a grammar of pairs, also whether it gives each underlying form one surface form.
    """
    warm_up(WORKERS)
    deadline = clock.after(seconds)
    grammar = as_grammar(grammar).with_limits(k=k, n=n, d=d)
    checker = checker_of(grammar, read_training(grammar, words), deadline)
    if emit_asp is not None:
        emit(checker, emit_asp)
    verdicts = checker.verdicts()
    if not grammar.model.paired:
        return verdicts
    from bufia_asp.languages.function import as_claimed, function_verdict

    verdict = function_verdict(grammar, deadline)
    # Whoever writes the constraints by hand means them to decide.
    is_claimed = "function" in grammar.claims or grammar.learner is None
    return Verdicts((*verdicts, verdict if is_claimed else as_claimed(verdict)))
