"""The phonotactics section of a grammar sketch. Each distinct word counts once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from bufia_asp.base.declarations import flag_of
from bufia_asp.base.errors import BufiaError
from bufia_asp.factors.features import FeatureTable
from bufia_asp.factors.names import standard_literals, vowels_and_consonants
from bufia_asp.factors.words import Corpus, distance_from_typical_length, spell
from bufia_asp.grammar.claims import read_training
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.grammar.loading import GrammarLike, as_grammar
from bufia_asp.grammar.syllabifying import syllabified
from bufia_asp.index.syllabified import Syllable
from bufia_asp.index.violations import all_violations
from bufia_asp.learners.auto.nuclei import Roles, roles_in
from bufia_asp.learners.learn import read_job, unproved
from bufia_asp.learners.request import request_of
from bufia_asp.notation.printing import label_of
from bufia_asp.questions import charts
from bufia_asp.questions.kinds_tried import kinds_tried
from bufia_asp.questions.syllable_shapes import canon, with_usual_syllables
from bufia_asp.readers.inputs import FeaturesLike, WordsLike
from bufia_asp.readers.transcription import Transcription
from bufia_asp.statistics.marginal import marginal
from bufia_asp.statistics.runs import run_of
from bufia_asp.statistics.shuffling import kinds_of
from bufia_asp.statistics.string_null import StringNull
from bufia_asp.statistics.variants import Variation
from bufia_asp.statistics.witnesses import Witnesses
from bufia_asp.wording.advice import pair_text, remedies
from bufia_asp.wording.strongest_first import Statement, statements
from bufia_asp.wording.syllable_glosses import syllable_lines

if TYPE_CHECKING:
    import pandas as pd

_EXAMPLES = 3
_STATEMENTS = 100
_SEARCHED_FOR_EXAMPLES = 2000
# Where stress may fall, as an index of a word's syllables.
_STRESSED = {"initial": 0, "second": 1, "antepenultimate": -3, "penultimate": -2, "final": -1}

_Word = Sequence[Syllable]


class Finding(NamedTuple):
    section: str
    item: str
    words: int
    """How many words have the item. For a syllable, how many syllables."""
    share: float
    examples: str
    note: str = ""
    row: str = ""
    column: str = ""


def describe(
    words: WordsLike,
    features: "FeaturesLike | None" = None,
    *,
    grammar: GrammarLike | None = None,
    ipa: bool = False,
    stress: bool = True,
    tone_marks: bool = True,
    breaks: bool = False,
) -> "pd.DataFrame":
    """A row for each finding: segments, syllables, clusters, edges, stress, laws and tendencies.

    The laws are those of `grammar`, which also says how words are read, or else those of
    `learn(auto=True)`. With no table, the words are in the IPA.
    """
    import pandas as pd

    reading = Transcription(ipa or features is None, stress, tone_marks, breaks).changed()
    if grammar is not None:
        grammar = as_grammar(grammar)
        for name in reading.keys() - {"ipa", *grammar.transcription.changed()}:
            flag = flag_of(name, reading[name])
            raise BufiaError(f"the grammar says how its words are read; leave out {flag}")
        grammar.require_strings("describe")
        corpus = read_training(grammar, words)
        variation, evidence = Variation(corpus), []
        witnesses = Witnesses.of(corpus)
    else:
        options = reading | {"auto": True}
        request = request_of(options, "successor", tiers=False, features=features is not None)
        job = replace(read_job(request, words, features, None), scoring=False)
        grammar, corpus, variation = unproved(request, job), job.corpus, job.variation
        witnesses = job.witnesses
        count, method = len(witnesses.words), witnesses.method
        share = round(count / len(set(corpus.codes)), 4)
        evidence = [Finding("witnesses", "for the laws", count, share, "", method)]
    grammar = grammar.over(corpus.table)
    lexicon = _Lexicon(grammar, corpus)
    rows = [*_variants(variation), *lexicon.findings(), *evidence]
    rows += [
        Finding("templates", line.text, 0, 0, "", line.gloss) for line in syllable_lines(grammar)
    ]
    rows += lexicon.kinds(StringNull(corpus, witnesses=witnesses))
    rows += _patterns(grammar, corpus)
    return pd.DataFrame(rows, columns=list(Finding._fields)).rename(columns={"words": "count"})


def findings(grammar: CompiledGrammar, corpus: Corpus) -> list[Finding]:
    """The sounds, and the syllables of the grammar, or else those that the words' edges suggest."""
    return _Lexicon(grammar, corpus).findings()


class _Lexicon:
    def __init__(self, grammar: CompiledGrammar, corpus: Corpus) -> None:
        self.table = table = corpus.table
        self.codes = _examples_first(corpus)
        self.words = Corpus.of_codes(self.codes, table)
        self.plain = [charts.without_prosody(symbol) for symbol in table.symbols]
        self.core: list[str] = []
        self.roles: Roles | None = None
        if vowels_and_consonants(table):
            self.roles = roles_in(self.codes, table, kinds_of(table, run_of(self.codes)))
        self.grammar = grammar
        if self.roles and not grammar.syllable_tier:
            self.grammar = with_usual_syllables(
                corpus.subset([*corpus.firsts().values()]), self.roles
            )

    def findings(self) -> list[Finding]:
        found = [*self.inventory(), *self.edges()]
        if parsed := syllabified(self.grammar, self.words):
            words = [[each for each in word if each.nucleus] for word in parsed.syllables()]
            illicit = set(parsed.owners[[start for start, _ in parsed.illicit()]].tolist())
            found += [*self.syllables(words), *self.margins(words, illicit)]
            found += [*self.clusters(words), *self.stress(words)]
        return found

    def kinds(self, null: StringNull) -> Iterator[Finding]:
        outcomes = kinds_tried(self.grammar, self.words, self.roles, null) if self.roles else ()
        for statement, verdict, breaking in outcomes:
            yield self._finding("kinds of law", statement, breaking.tolist())._replace(note=verdict)

    def inventory(self) -> Iterator[Finding]:
        cells = charts.cells_of(self.table)
        having = _grouped({self.plain[ord(s)] for s in code[1:-1]} for code in self.codes)
        rare = marginal({segment: len(words) for segment, words in having.items()})
        for symbol in charts.phonetic_order(self.table):
            segment = self.plain[self.table.numbers[symbol]]
            if words := having.pop(segment, None):
                chart, row, column, _ = cells[symbol]
                found = self._finding(
                    "marginal segments" if segment in rare else chart, segment, words
                )
                yield found._replace(row=row.replace("_", " "), column=column.replace("_", " "))
                if segment not in rare and chart not in (charts.TONES, charts.OTHERS):
                    self.core.append(segment)

    def edges(self) -> Iterator[Finding]:
        tones = {s for s, cell in charts.cells_of(self.table).items() if cell.chart == charts.TONES}
        without_tones = {self.table.numbers[tone]: None for tone in tones}
        codes = [code[1:-1].translate(without_tones) or code[1:-1] for code in self.codes]
        for section, place in (("first segment", 0), ("last segment", -1)):
            having = _grouped([self.plain[ord(code[place])]] for code in codes)
            yield from self._commonest_first(section, having)
            for segment in self.core:
                if segment not in having:
                    yield self._finding(section, segment, [])

    def syllables(self, words: Sequence[_Word]) -> Iterator[Finding]:
        each = [[(len(onset), len(coda)) for onset, _, coda in word] for word in words]
        shapes = Counter(shape for word in each for shape in word)
        if not shapes:
            return
        text, fitting = canon(shapes)
        yield Finding("syllable canon", text, fitting, round(fitting / shapes.total(), 4), "")
        having = _grouped(["C" * onset + "V" + "C" * coda for onset, coda in word] for word in each)
        yield from self._commonest_first("syllables", having, shapes.total())
        lengths = _grouped([str(len(word))] for word in words)
        for length in sorted(lengths, key=int):
            yield self._finding("syllables in a word", length, lengths[length])

    def margins(self, words: Sequence[_Word], illicit: set[int]) -> Iterator[Finding]:
        """Those of the words whose every margin is licit."""
        licit = [[] if number in illicit else word for number, word in enumerate(words)]
        onsets = _grouped({each.onset for each in word} - {""} for word in licit)
        codas = _grouped({each.coda for each in word} - {""} for word in licit)
        yield from self._commonest_first("onsets", self._spelt(onsets))
        yield from self._commonest_first("codas", self._spelt(codas))

    def clusters(self, words: Sequence[_Word]) -> Iterator[Finding]:
        places = {
            "initial": ({first.onset for first in word[:1]} for word in words),
            "medial": ({a.coda + b.onset for a, b in pairwise(word)} for word in words),
            "final": ({last.coda for last in word[-1:]} for word in words),
        }
        for name, of_words in places.items():
            having = {each: own for each, own in _grouped(of_words).items() if len(each) > 1}
            yield from self._commonest_first(f"{name} clusters", self._spelt(having))

    def _spelt(self, having: dict[str, list[int]]) -> dict[str, list[int]]:
        return {spell(code, self.table): own for code, own in having.items()}

    def stress(self, words: Sequence[_Word]) -> Iterator[Finding]:
        literals = standard_literals(self.table)
        stressed = literals.get("+primary") or literals.get("+stress", 0)
        patterns = {
            number: [any(stressed >> ord(s) & 1 for s in each.nucleus) for each in word]
            for number, word in enumerate(words if stressed else ())
        }
        patterns = {number: pattern for number, pattern in patterns.items() if any(pattern)}
        # In a shorter word, one syllable has several of these names.
        least = 3 if any(len(pattern) >= 3 for pattern in patterns.values()) else 2
        patterns = {number: own for number, own in patterns.items() if len(own) >= least}
        note = f"of the {len(patterns):,} words with a main stress and {least} syllables or more"
        for name, place in _STRESSED.items():
            if patterns and place >= -least:
                having = [number for number, pattern in patterns.items() if pattern[place]]
                yield self._finding("stress", name, having, len(patterns))._replace(note=note)

    def _commonest_first(
        self, section: str, having: dict[str, list[int]], total: int = 0
    ) -> Iterator[Finding]:
        for item in sorted(having, key=lambda item: (-len(having[item]), item)):
            yield self._finding(section, item, having[item], total)

    def _finding(self, section: str, item: str, words: list[int], total: int = 0) -> Finding:
        examples = _examples((self.codes[word] for word in dict.fromkeys(words[:20])), self.table)
        share = round(len(words) / (total or len(self.codes)), 4)
        return Finding(section, item, len(words), share, examples)


def _examples_first(corpus: Corpus) -> list[str]:
    """The distinct words: first those of about five segments, and not in alphabetical order."""
    return sorted(
        set(corpus.codes),
        key=lambda code: (distance_from_typical_length(code), crc32(code.encode()), code),
    )


def _grouped(items_of_words: Iterable[Iterable[str]]) -> dict[str, list[int]]:
    """For each item, the numbers of the words that have it."""
    having: dict[str, list[int]] = {}
    for word, items in enumerate(items_of_words):
        for item in items:
            having.setdefault(item, []).append(word)
    return having


def _examples(codes: Iterable[str], table: FeatureTable) -> str:
    return "; ".join(spell(code, table) for code in islice(codes, _EXAMPLES))


def _variants(variation: Variation) -> Iterator[Finding]:
    """The first has the remedies as its note, one to a line."""
    table, total = variation.corpus.table, len(set(variation.corpus.codes))
    for number, variant in enumerate(variation.variants):
        example = " ~ ".join(spell(code, table) for code in reversed(variant.example))
        note = "" if number else "\n".join(remedies(variation))
        pair, share = pair_text(variant, variation), round(variant.words / total, 4)
        yield Finding("variants", pair, variant.words, share, example, note)


def _patterns(grammar: CompiledGrammar, corpus: Corpus) -> Iterator[Finding]:
    """Each law and tendency, with the words that break it, or else some that come close."""
    codes = _examples_first(corpus)
    words = Corpus.of_codes(codes, corpus.table)
    said = statements(grammar.negative, corpus, _STATEMENTS)
    bans = [
        ban
        for number, (tier, constraint, *_) in enumerate(said)
        for ban in grammar.bans_for(tier, [constraint], number)
    ]
    violators = all_violations(words, bans).violators(len(said))
    used = Counter[str]()
    for number, statement in enumerate(said):
        breaking = violators[number].tolist()
        if breaking:
            lead, groups = "but ", [[codes[word] for word in breaking[:_SEARCHED_FOR_EXAMPLES]]]
            groups *= _EXAMPLES
        else:
            lead, groups = (
                "compare ",
                _near_misses(grammar, statement, codes[:_SEARCHED_FOR_EXAMPLES]),
            )
        chosen = []
        for group in groups[:_EXAMPLES]:
            # No word is to illustrate many laws.
            chosen.append(min(group, key=used.__getitem__))
            used[chosen[-1]] += 1
        examples = lead + _examples(dict.fromkeys(chosen), corpus.table) if chosen else ""
        section = "tendencies" if statement.constraint.soft else "laws"
        label, share = label_of(statement.tier, statement.constraint), len(breaking) / len(codes)
        yield Finding(section, label, len(breaking), round(share, 4), examples, statement.gloss)


def _near_misses(
    grammar: CompiledGrammar, statement: Statement, codes: Sequence[str]
) -> list[list[str]]:
    """For each feature or segment of a law, the words that obey it by that alone."""
    factor = statement.constraint.factor
    looser = [each for each in factor.subfactors() if each.width == factor.width]
    words = Corpus.of_codes(codes, grammar.table)
    found = all_violations(words, grammar.bans_of(statement.tier, looser))
    return [[codes[word] for word in own] for own in found.violators(len(looser)) if len(own)]
