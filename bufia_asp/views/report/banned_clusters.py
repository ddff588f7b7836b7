"""Which of the clusters that a list has are against the grammar's laws."""

from collections.abc import Sequence

from bufia_asp.factors.names import vowels_and_consonants
from bufia_asp.factors.words import Corpus, code_of
from bufia_asp.grammar.compiled import CompiledGrammar
from bufia_asp.index.violations import all_violations
from bufia_asp.questions.describe import Finding

_FRAMES = {"initial clusters": "{} V", "medial clusters": "V {} V", "final clusters": "V {}"}


def banned_clusters(
    grammar: CompiledGrammar, findings: Sequence[Finding], commonest: Sequence[int]
) -> dict[Finding, list[int]]:
    """For each cluster that is banned where it stands, the numbers of the laws that ban it.

    Its examples all break them, and so does the cluster among plain vowels, where a plain consonant
    would not. Either test alone would blame it for the rest of a word.
    """
    table = grammar.table
    clusters = [finding for finding in findings if finding.section in _FRAMES]
    if not clusters:
        return {}
    vowel, consonant = (
        next(table.symbols[symbol] for symbol in commonest if mask >> symbol & 1)
        for mask in vowels_and_consonants(table) or ()
    )

    def framed(section: str, segments: str) -> str:
        return " ".join(vowel if part == "V" else segments for part in _FRAMES[section].split())

    plain = {section: framed(section, consonant) for section in _FRAMES}
    tried = {
        each: [framed(each.section, each.item), *each.examples.split("; ")] for each in clusters
    }
    words = list({*plain.values(), *(word for own in tried.values() for word in own)})
    broken = dict(zip(words, _laws_broken(grammar, words), strict=True))
    banned = {}
    for cluster, own in tried.items():
        by_all = set.intersection(*(broken[word] for word in own))
        if laws := by_all - broken[plain[cluster.section]]:
            banned[cluster] = sorted(laws)
    return banned


def _laws_broken(grammar: CompiledGrammar, words: Sequence[str]) -> list[set[int]]:
    numbers = grammar.table.numbers
    codes = [code_of([numbers[s] for s in word.split() if s in numbers]) for word in words]
    found = all_violations(Corpus.of_codes(codes, grammar.table), grammar.hard_bans)
    broken: list[set[int]] = [set() for _ in words]
    for word, constraint in zip(found.words.tolist(), found.constraints.tolist(), strict=True):
        broken[word].add(constraint + 1)
    return broken
