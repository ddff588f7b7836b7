"""Learn, write and formally check phonotactic grammars. See docs/reference/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bufia_asp.base.errors import BufiaError as BufiaError
    from bufia_asp.base.resources import resource as resource
    from bufia_asp.experiments.evaluate import evaluate as evaluate
    from bufia_asp.experiments.folds import split as split
    from bufia_asp.experiments.replicate import replicate as replicate
    from bufia_asp.experiments.sweep import sweep as sweep
    from bufia_asp.experiments.tune import tune as tune
    from bufia_asp.explanation.explain import explain_constraint as explain_constraint
    from bufia_asp.explanation.explain import explain_word as explain_word
    from bufia_asp.explanation.show import show as show
    from bufia_asp.factors.factor import Factor as Factor
    from bufia_asp.grammar.acceptor import Acceptor as Acceptor
    from bufia_asp.grammar.att import load_acceptor as load_acceptor
    from bufia_asp.grammar.check import check as check
    from bufia_asp.grammar.grammar import Grammar as Grammar
    from bufia_asp.grammar.loading import load as load
    from bufia_asp.grammar.loading import parse as parse
    from bufia_asp.identification.classify import classify as classify
    from bufia_asp.identification.identify import identify as identify
    from bufia_asp.identification.separability import InseparableError as InseparableError
    from bufia_asp.languages.compare import compare as compare
    from bufia_asp.languages.compare import counterexamples as counterexamples
    from bufia_asp.languages.minimize import minimize as minimize
    from bufia_asp.languages.verify import verify as verify
    from bufia_asp.learners.learn import learn as learn
    from bufia_asp.proof.verdicts import Verdicts as Verdicts
    from bufia_asp.questions.audit import audit as audit
    from bufia_asp.questions.describe import describe as describe
    from bufia_asp.questions.hypotheses import pair_table as pair_table
    from bufia_asp.questions.hypotheses import test as test
    from bufia_asp.questions.hypotheses import weigh as weigh
    from bufia_asp.readers.entries import read_words as read_words
    from bufia_asp.readers.tables import read_features as read_features
    from bufia_asp.representations.corpora import ipa_features as ipa_features
    from bufia_asp.search.selection import Candidate as Candidate
    from bufia_asp.stimuli.generate import generate as generate
    from bufia_asp.views.export import export as export
    from bufia_asp.views.hierarchy import draw as draw
    from bufia_asp.views.report.page import report as report
    from bufia_asp.wording.reword import reword as reword
    from bufia_asp.workbench.serve import serve as serve

# A name's module loads when the name is first used, so that each command pays only for itself.
_MODULES = {
    "base.errors": ["BufiaError"],
    "base.resources": ["resource"],
    "grammar.check": ["check"],
    "experiments.evaluate": ["evaluate"],
    "experiments.folds": ["split"],
    "experiments.replicate": ["replicate"],
    "experiments.sweep": ["sweep"],
    "experiments.tune": ["tune"],
    "factors.factor": ["Factor"],
    "grammar.loading": ["load", "parse"],
    "representations.corpora": ["ipa_features"],
    "readers.tables": ["read_features"],
    "readers.entries": ["read_words"],
    "grammar.acceptor": ["Acceptor"],
    "grammar.att": ["load_acceptor"],
    "grammar.grammar": ["Grammar"],
    "proof.verdicts": ["Verdicts"],
    "languages.compare": ["compare", "counterexamples"],
    "stimuli.generate": ["generate"],
    "languages.minimize": ["minimize"],
    "learners.learn": ["learn"],
    "search.selection": ["Candidate"],
    "explanation.explain": ["explain_constraint", "explain_word"],
    "languages.verify": ["verify"],
    "views.export": ["export"],
    "views.hierarchy": ["draw"],
    "questions.describe": ["describe"],
    "questions.audit": ["audit"],
    "questions.hypotheses": ["pair_table", "test", "weigh"],
    "identification.classify": ["classify"],
    "identification.identify": ["identify"],
    "identification.separability": ["InseparableError"],
    "explanation.show": ["show"],
    "views.report.page": ["report"],
    "wording.reword": ["reword"],
    "workbench.serve": ["serve"],
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _MODULES.values() for name in names)

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
