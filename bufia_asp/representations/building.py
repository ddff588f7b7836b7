"""Running a model's rules on words, and reading the structures back."""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from bufia_asp.base import clock, limits, progress
from bufia_asp.base.errors import BufiaError
from bufia_asp.base.solver import WORKERS, SolveCall, SolveResult, encoding, quoted
from bufia_asp.factors.features import BOUNDARY, FeatureTable, members
from bufia_asp.factors.pair_table import NOTHING
from bufia_asp.factors.shapes import SLOT, Shape
from bufia_asp.factors.words import Corpus
from bufia_asp.representations.given import GivenWord
from bufia_asp.representations.interface import TONE
from bufia_asp.representations.placeholders import Placeholders
from bufia_asp.representations.rules import Rules, plain

_SYMBOLS_IN_A_BATCH = 10_000
_MOST_NODES = 10 * limits.WORD_LENGTH
AND = ",_and,"
"""What parts the arguments of an atom that is read back, since they may hold commas."""


class Structure(NamedTuple):
    """A word's skeleton and the code of the symbols in its slots; or why it has no structure."""

    skeleton: Shape
    code: str
    fault: str = ""


def no_structure(fault: str) -> Structure:
    return Structure(Shape((), ()), "", fault)


def with_structures(corpus: Corpus, structures: Sequence[Structure]) -> Corpus:
    """The corpus with a structure for each word. One that has none counts as unknown."""
    kinds: dict[Shape, int] = {}
    # Equal skeletons are mostly one object, and hashing each anew would be slow.
    by_identity = {id(each.skeleton): each.skeleton for each in structures}
    kind = {key: kinds.setdefault(skeleton, len(kinds)) for key, skeleton in by_identity.items()}
    faults = {word: each.fault for word, each in enumerate(structures) if each.fault}
    return replace(
        corpus,
        codes=[each.code for each in structures],
        skeletons=list(kinds),
        kinds=[kind[id(each.skeleton)] for each in structures],
        unknown=corpus.unknown | dict.fromkeys(faults, ()),
        faults=corpus.faults | faults,
    )


def table_facts(table: FeatureTable, number: int) -> Iterator[str]:
    """What model number so-and-so sees as `has`."""
    for literal, mask in table.literals.items():
        for symbol in members(mask):
            yield f"given_has({number},{quoted(table.symbols[symbol])},{quoted(literal)})."


def mark_term(predicate: str, value: str) -> str:
    """Tones are strings. The kinds of break and of stress are constants."""
    return quoted(value) if predicate == TONE else value


def start(text: str, options: Sequence[str]) -> SolveCall:
    """A program that holds a model's rules, within the limits for those."""
    deadline = clock.after(limits.MODEL_SECONDS)
    return SolveCall(text, deadline, options, limits.MODEL_BYTES, best=False)


def stopped(result: SolveResult) -> str:
    """The limit that ended a run."""
    if result.end == "time":
        return f"stopped at its limit of {limits.MODEL_SECONDS} s"
    if result.end == "memory":
        return f"stopped at its limit of {limits.MODEL_BYTES >> 20} MB"
    return "stopped without an answer"


@dataclass(frozen=True)
class StructureBuilder:
    """Gives words their structures under a model."""

    rules: Rules
    table: FeatureTable
    boundaries: bool

    def structures(self, words: Sequence[GivenWord]) -> list[Structure]:
        self.rules.require_literals(self.table)
        progress.report("clingo is building the words' structures")
        alike: dict[GivenWord, list[GivenWord]] = {}
        for word in dict.fromkeys(words):
            alike.setdefault(self._placeholders.pattern(word), []).append(word)
        reader = _AtomReader(self.table, self._placeholders)
        built: dict[GivenWord, Structure] = {}
        for same, atoms in zip(alike.values(), self._atoms([*alike]), strict=True):
            try:
                skeleton, sources, fault = reader.structure(atoms)
            except BufiaError as error:
                raise self.rules.error(f"in the word '{same[0].spelling()}', {error}") from None
            for word in same:
                built[word] = Structure(skeleton, reader.code(sources, word), fault)
        return [built[word] for word in words]

    @cached_property
    def _placeholders(self) -> Placeholders:
        return Placeholders(self.rules, self.table)

    def _atoms(self, words: Sequence[GivenWord]) -> Iterator[list[str]]:
        """What the model says of each word. Batches of words run side by side."""
        running: deque[tuple[Sequence[GivenWord], SolveCall]] = deque()
        for batch in _batches(words):
            if len(running) == WORKERS:
                yield from self._finish(*running.popleft())
            running.append((batch, self._start(batch)))
        while running:
            yield from self._finish(*running.popleft())

    def _start(self, words: Sequence[GivenWord], *, strict: bool = False) -> SolveCall:
        """A broken constraint of the model is reported, or with `strict` rules the answer out."""
        facts = [*table_facts(self.table, 0), f"runs(0,0..{len(words) - 1})."]
        facts += self._placeholders.facts(words)
        for run, word in enumerate(words):
            facts += self._word_facts(run, word)
        if strict:
            facts.append("strict.")
        interface = [encoding("representations/interface"), encoding("representations/read_back")]
        return start("\n".join([self.rules.program(), *interface, *facts]), ["2"])

    def _finish(
        self, words: Sequence[GivenWord], run: SolveCall, *, strict: bool = False
    ) -> list[list[str]]:
        """Each word's atoms. A batch without exactly one answer set is bisected to find why."""
        result = run.result()
        if result.messages:
            raise self.rules.blame(result.messages)
        if result.end != "finished":
            raise self.rules.error(
                f"the model was {stopped(result)}; look for a rule that makes new nodes "
                "without end, or a search that is too hard"
            )
        if len(result.answer_sets) == 1:
            atoms: list[list[str]] = [[] for _ in words]
            for atom in result.answer_sets[0]:
                word, _, said = atom[len("out(") : -1].partition(",")
                atoms[int(word)].append(said)
            return atoms
        if result.answer_sets and not strict:
            # A model that chooses needs its constraints, to tell the choices apart.
            return self._finish(words, self._start(words, strict=True), strict=True)
        if len(words) > 1:
            halves = words[: len(words) // 2], words[len(words) // 2 :]
            return [
                atoms
                for half in halves
                for atoms in self._finish(half, self._start(half, strict=strict), strict=strict)
            ]
        if result.answer_sets:
            return [["several"]]
        return [[f"fault{AND}the model has no answer set for it"]]

    def _word_facts(self, run: int, word: GivenWord) -> Iterator[str]:
        shift = 1 if self.boundaries else 0
        for side, symbols in (("symbol", word.symbols), ("underlying", word.underlying)):
            if symbols and self.boundaries:
                symbols = (BOUNDARY, *symbols, BOUNDARY)
            for position, symbol in enumerate(symbols, 1):
                if symbol != NOTHING or not word.underlying:
                    yield f"given_{side}({run},1,{position},{_quoted(symbol)})."
        for position, parent in enumerate(word.parents, 1):
            if parent:
                yield f"given_child({run},1,{parent + shift},{position + shift})."
        for position, predicate, value in word.marks:
            term = mark_term(predicate, value)
            yield f"given_{predicate}({run},1,{position + shift},{term})."
        for name, value in word.columns:
            yield f"given_column({run},1,{_quoted(name)},{_quoted(value)})."


_quoted = lru_cache(maxsize=4096)(quoted)


def _batches(words: Sequence[GivenWord]) -> Iterator[Sequence[GivenWord]]:
    first = symbols = 0
    for end, word in enumerate(words, 1):
        symbols += len(word.symbols)
        if symbols >= _SYMBOLS_IN_A_BATCH or end == len(words):
            yield words[first:end]
            first, symbols = end, 0


class _AtomReader:
    """Words with the same nodes and relations share one skeleton, which is built once."""

    def __init__(self, table: FeatureTable, placeholders: Placeholders) -> None:
        self.codes = {symbol: chr(number) for symbol, number in table.numbers.items()}
        self.symbols = {quoted(symbol): symbol for symbol in table.symbols}
        self.places = placeholders.places
        self.known: dict[frozenset[str], tuple[Shape, list[str], str]] = {}

    def structure(self, atoms: Sequence[str]) -> tuple[Shape, list[str | int], str]:
        """The skeleton; for each slot its symbol, or the symbol's place in the word; any fault."""
        filled: dict[str, str | int] = {}
        rest = []
        for atom in atoms:
            node, _, label = atom.rpartition(AND)
            source = self.symbols.get(label, self.places.get(label))
            if source is not None and node.startswith("label") and node not in filled:
                filled[node] = source
            else:
                rest.append(atom)
        key = frozenset([*filled, *rest])
        if key not in self.known:
            said = [atom.split(AND) for atom in sorted(key)]
            fault = _fault(said)
            skeleton, slots = (Shape((), ()), []) if fault else _skeleton(said)
            self.known[key] = skeleton, slots, fault
        skeleton, slots, fault = self.known[key]
        return skeleton, [filled[slot] for slot in slots], fault

    def code(self, sources: Sequence[str | int], word: GivenWord) -> str:
        both = word.symbols + word.underlying
        symbols = [both[source] if isinstance(source, int) else source for source in sources]
        return "".join([self.codes[symbol] for symbol in symbols])


def _fault(said: Sequence[Sequence[str]]) -> str:
    reasons = [plain(parts[0]) for kind, *parts in said if kind == "fault"]
    for kind, *parts in said:
        if kind == "broken":
            reasons.append(f"it breaks the constraint on line {parts[0]} of the model")
        elif kind == "several":
            raise BufiaError("the model has several answer sets; give each word one structure")
        elif kind == "stray":
            raise BufiaError("the first argument of label and relation must be the word")
    return f"this word has no structure: {reasons[0]}" if reasons else ""


def _skeleton(said: Sequence[Sequence[str]]) -> tuple[Shape, list[str]]:
    labels: dict[str, str] = {}
    edges = []
    for kind, *parts in said:
        if '""' in parts:
            raise BufiaError("a label or a relation has an empty name")
        if kind == "relation":
            edges.append((plain(parts[0]), parts[1], parts[2]))
        elif parts[0] in labels:
            raise BufiaError(f"node {parts[0]} has two labels; give the second its own node")
        else:
            labels[parts[0]] = plain(parts[1]) if parts[1:] else SLOT
    for relation, a, b in edges:
        if a == b or a not in labels or b not in labels:
            raise BufiaError(f"'{relation}' must relate two labelled nodes, but has {a} and {b}")
    if len(labels) > _MOST_NODES:
        raise BufiaError(f"there are more than {_MOST_NODES:,} nodes")
    nodes = sorted(labels, key=_in_numerical_order)
    number = {node: i for i, node in enumerate(nodes)}
    lines = sorted({(relation, number[a], number[b]) for relation, a, b in edges})
    slots = [f"label{AND}{node}" for node in nodes if labels[node] == SLOT]
    return Shape(tuple(labels[node] for node in nodes), tuple(lines)), slots


@lru_cache(maxsize=4096)
def _in_numerical_order(node: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(10), node)
