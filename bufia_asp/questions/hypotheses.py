"""Is a hypothesis true of a lexicon? Its violations, beside those that chance would give."""

from typing import TYPE_CHECKING

from bufia_asp.base.text import FilePath
from bufia_asp.grammar.grammar import Grammar
from bufia_asp.grammar.loading import GrammarLike, TiersLike
from bufia_asp.questions.inquiry import Answer, Inquiry
from bufia_asp.questions.pairs import pair_answer
from bufia_asp.questions.stated import Hypotheses
from bufia_asp.readers.inputs import FeaturesLike, WordsLike
from bufia_asp.readers.transcription import Transcription

if TYPE_CHECKING:
    import pandas as pd


def test(
    hypotheses: Hypotheses,
    words: WordsLike,
    features: "FeaturesLike | None" = None,
    *,
    grammar: GrammarLike | None = None,
    tiers: TiersLike | None = None,
    model: FilePath | None = None,
    ipa: bool = False,
    stress: bool = True,
    tone_marks: bool = True,
    breaks: bool = False,
    lemma: str | int | None = None,
    by: str | int | None = None,
    versus: "WordsLike | None" = None,
    weights: bool = False,
    exceptions: bool = False,
) -> "pd.DataFrame":
    """A row for each constraint: observed, expected, their ratio and its interval, p, exceptions.

    `hypotheses` are a grammar, or constraints as text, which stand on one tier and may use the
    features, classes, tiers and syllables of a `grammar`. With `by`, a column, or `versus`, another
    list, each group has its rows. With `exceptions`, each of those has a row instead. `lemma` names
    the column of lemmas or roots; without it the families are estimated. The frame's
    `attrs["witnesses"]` says what was done.
    """
    import pandas as pd

    lists = [words] if versus is None else [words, versus]
    transcription = Transcription(ipa, stress, tone_marks, breaks)
    inquiry = Inquiry.of(hypotheses, lists, features, tiers, transcription, model, lemma, grammar)
    if not exceptions:
        return _frame(inquiry.answer(by, weights))
    return pd.DataFrame(inquiry.exception_columns(by))


# Or pytest would run it wherever it is imported.
test.__test__ = False  # type: ignore[attr-defined]


def pair_table(
    classes: str,
    words: WordsLike,
    features: "FeaturesLike | None" = None,
    *,
    tiers: TiersLike | None = None,
    model: FilePath | None = None,
    ipa: bool = False,
    stress: bool = True,
    tone_marks: bool = True,
    breaks: bool = False,
    lemma: str | int | None = None,
    margins: bool = False,
) -> "pd.DataFrame":
    """For each class before each other on the tier: O/E, and then O and E themselves.

    `classes` are items of the notation, such as `"[+labial] [+coronal] {k q}"`. With `margins`,
    E is the classical one, from the totals of the table's rows and columns.
    """
    transcription = Transcription(ipa, stress, tone_marks, breaks)
    inquiry = Inquiry.of([], [words], features, tiers, transcription, model, lemma)
    answer = pair_answer(inquiry.grammar, inquiry.corpora[0], classes, margins)
    return _frame(answer).set_index(["measure", "first"])


def weigh(
    grammar: Hypotheses,
    words: WordsLike,
    features: "FeaturesLike | None" = None,
    *,
    tiers: TiersLike | None = None,
    model: FilePath | None = None,
    ipa: bool = False,
    stress: bool = True,
    tone_marks: bool = True,
    breaks: bool = False,
    lemma: str | int | None = None,
) -> Grammar:
    """The grammar with the weights that fit these words best. What they violate becomes soft."""
    transcription = Transcription(ipa, stress, tone_marks, breaks)
    return Grammar(
        Inquiry.of(grammar, [words], features, tiers, transcription, model, lemma).weighed()
    )


def _frame(answer: Answer) -> "pd.DataFrame":
    import pandas as pd

    frame = pd.DataFrame(answer.rows)
    frame.attrs["witnesses"] = "\n".join(answer.methods)
    return frame
